import type { RemovedClaim } from '../../../shared/contracts/ledger.ts';
import type { Statement } from '../records.ts';

export type Checked = Statement & {
  /** The place in its draft of the statement that this is, or repairs. */
  origin: number;
  /** A `remark` cites nothing and was judged to state no fact. */
  verdict: 'supported' | 'qualified' | 'unchecked' | 'remark';
  /** Word for word from its passage. */
  quoted?: boolean;
  repairedFrom?: string;
  /** For the overview: the findings that it rests on. */
  restates?: string[];
  alsoFrom?: string[];
  /** The checker's own words for a caveat that could not be written into the sentence. */
  caveat?: string;
};

export type CheckedPart = {
  heading: string;
  statements: Checked[];
  removed: RemovedClaim[];
  /** Passages whose source the checker takes for the originator of its facts. */
  primary: string[];
  /** Why the checker gave no verdicts. */
  failure?: string;
};

export function isClaim({ verdict, kind }: Checked): boolean {
  return verdict !== 'remark' && kind !== 'gap';
}

/** A part that needs no check, because code wrote it or took it from what was already checked. */
export function settledPart(heading: string, statements: Checked[]): CheckedPart {
  return { heading, statements, removed: [], primary: [] };
}
