import type { ProjectContent } from '../../../shared/contracts/projects.ts';
import { type Ending, SPEC_ARTIFACT } from '../../../shared/contracts/run.ts';
import { OWNED, prefixOf } from '../../../shared/contracts/spec.ts';
import { hoursOf, schedule } from '../../../shared/spec/schedule.ts';
import { count, shorten } from '../../../shared/text.ts';
import { gateMissed } from '../questions.ts';
import type { Published } from './commit.ts';
import { describeFinding, keptGates, openFindings } from './review.ts';

function headlines({ spec, gates }: ProjectContent, { slug, version, archive }: Published): string[] {
  const notes = (prefix: string): number => spec.notes.filter(({ id }) => prefixOf(id) === prefix).length;
  const scores = keptGates(gates).map(
    ({ role, total, passed }) => `${OWNED[role].document} ${total}${passed ? '' : ' (missed)'}`,
  );
  const decisions = spec.adrs.filter(({ status }) => status === 'Accepted');
  const { criticalPath } = schedule(spec.tasks);
  return [
    `${slug} version ${version.version}, ${version.change}${archive ? `; the old spec is archive ${archive.id}` : ''}`,
    `Gates: ${scores.join(', ')}`,
    `${count(spec.requirements.length, 'requirement')}, ${count(spec.components.length, 'component')}, ${count(decisions.length, 'decision')}`,
    `${count(spec.tasks.length, 'task')} of ${hoursOf(spec.tasks)} h in all, with a critical path of ${hoursOf(criticalPath)} h`,
    `${count(notes('ASM'), 'assumption')} and ${count(notes('Q'), 'open question')} to look at first`,
  ];
}

export function outcomeOf(content: ProjectContent, published: Published, warnings: string[]): Ending {
  const { slug, version } = published;
  const missed = keptGates(content.gates).filter(({ passed }) => !passed);
  const needsReview = version.review === 'open';
  return {
    status: needsReview ? 'needs_review' : 'done',
    warnings: [...openFindings(content).map((finding) => shorten(describeFinding(finding), 1_000)), ...warnings],
    question: needsReview ? gateMissed(missed.map(({ role }) => OWNED[role].document)) : undefined,
    result: {
      artifact: SPEC_ARTIFACT,
      findings: headlines(content, published),
      project: { slug, version: version.version },
    },
  };
}
