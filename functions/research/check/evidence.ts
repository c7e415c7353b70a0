import { checkFacts, describeMismatch } from '../../../shared/claims/check-facts.ts';
import { evidenceTexts, type Passage } from '../../../shared/contracts/evidence.ts';
import { tagged } from '../../../shared/model/prompt-parts.ts';
import type { Statement } from '../records.ts';

/** What a statement may cite: a passage of a source, or for the overview a finding of the report. */
export type Evidence = {
  id: string;
  text: string;
  /** Shown to the model beside the text. */
  about: Record<string, string | undefined>;
  /** What the code check reads. */
  vouchesFor: string[];
};

export function evidenceOf(passage: Passage): Evidence {
  const { title, publisher, published, extent } = passage.snapshot;
  const about = {
    title,
    publisher,
    published: published ?? 'undated',
    at: passage.location,
    note: extent === 'excerpt' ? 'excerpt only' : undefined,
  };
  return { id: passage.id, text: passage.text, about, vouchesFor: evidenceTexts(passage) };
}

/** The model gets short IDs and no URL, so it has none to copy. */
export function describeEvidence(evidence: Evidence[]): string {
  return evidence
    .map(({ text, about }, index) => tagged('passage', text, { id: `p${index + 1}`, ...about }))
    .join('\n');
}

/**
 * The code check. A statement that cites nothing may use the figures of the request;
 * one that cites must find all of its figures in what it cites.
 */
export function codeFaults(statement: Statement, evidence: Evidence[], request: string): string[] {
  const faults = faultsByStatement.get(statement) ?? findFaults(statement, evidence, request);
  faultsByStatement.set(statement, faults);
  return faults;
}

/** The check and the overview both ask about each statement, at the moment when every call is waiting to start. */
const faultsByStatement = new WeakMap<Statement, string[]>();

function findFaults(statement: Statement, evidence: Evidence[], request: string): string[] {
  const cited = evidence.filter(({ id }) => statement.cites.includes(id));
  if (statement.cites.length > 0 && cited.length === 0) return ['it cites a passage that does not exist'];

  const texts = cited.length > 0 ? cited.flatMap(({ vouchesFor }) => vouchesFor) : [request];
  const mismatches = checkFacts(statement.text, texts, { calculated: statement.mark === 'calculation' });
  // "No price for 2026 was found" and "ask 3 suppliers" have figures that no source could hold.
  const assertsNothing = cited.length === 0 && (statement.kind === 'gap' || statement.advice);
  return mismatches.filter(({ kind }) => !assertsNothing || kind === 'url').map(describeMismatch);
}
