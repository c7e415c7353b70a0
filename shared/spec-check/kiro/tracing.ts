import type { Finding } from '../finding.ts';
import { type Document, finding } from '../kiro-spec-kit-document.ts';
import { type Definition, keyOf, notDefined, reached, undefinedIds } from '../kiro-spec-kit-ids.ts';
import { type Citation, certain, parentOf } from './citations.ts';
import { leavesOf, type Requirements } from './requirements.ts';

export type Uncited = { subject: string; line: number; isWhole: boolean };

export const REQUIREMENTS_LABEL = /(?:^|[(·|.] ?)(?:validates:? )?(?:requirements?|reqs?|要件|需求) ?[:|]/i;
export const VALIDATES_LABEL = /\bvalidates ?: ?(?=req)/i;

export function danglingCitations(
  severity: Finding['severity'],
  document: Document,
  citations: Citation[],
  requirements: Requirements,
): Finding[] {
  return undefinedIds(certain(citations), requirements.index).map(({ id, line }) =>
    finding(severity, document, line, notDefined(`Requirement ${id}`, requirements.document)),
  );
}

/** Each requirement that nothing cites, and each criterion left out of one that is cited in part. */
export function uncited({ list, index }: Requirements, citations: Citation[]): Uncited[] {
  const cited = reached([...index.keys()], citations);
  if (cited.size === 0) return [];
  // Citing a 2.9 that does not exist is reported as that, and still cites requirement 2.
  for (const { from } of certain(citations)) cited.add(keyOf(parentOf(from)));
  const isCited = ({ id }: Definition): boolean => cited.has(keyOf(id));

  return leavesOf(list).flatMap((requirement): Uncited[] => {
    const { id, line, criteria } = requirement;
    if (!isCited(requirement) && !criteria.some(isCited))
      return [{ subject: `requirement ${id}`, line, isWhole: true }];
    return criteria
      .filter((criterion) => !isCited(criterion))
      .map((criterion) => ({ subject: `criterion ${criterion.id}`, line: criterion.line, isWhole: false }));
  });
}
