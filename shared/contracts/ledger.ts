import { z } from 'zod';
import { Passage } from './evidence.ts';
import { Format, RunId } from './format.ts';

export const REPORT_ARTIFACT = 'report.md';
export const LEDGER_ARTIFACT = 'ledger.json';

export const Verdict = z.enum(['supported', 'qualified', 'contradicted', 'unsupported', 'unchecked']);
export type Verdict = z.infer<typeof Verdict>;

export const Label = z.enum(['Primary', 'Secondary', 'Partial', 'Unverified', 'AI-Cited']);
export type Label = z.infer<typeof Label>;

export const Confidence = z.object({ word: z.enum(['Speculative', 'Low', 'Medium', 'High']), score: z.int() });
export type Confidence = z.infer<typeof Confidence>;

export const Mark = z.enum(['calculation', 'inference']);
export type Mark = z.infer<typeof Mark>;

export const LedgerClaim = z.object({
  section: z.string(),
  text: z.string(),
  /** The claim exactly as the report prints it. */
  markdown: z.string(),
  passages: z.array(z.string()),
  verdict: Verdict,
  /** A verbatim quotation of its passage, which needs no judge. */
  quoted: z.boolean(),
  mark: Mark.optional(),
  /** For a claim that draws on the report's own findings: their texts, which it may not go beyond. */
  restates: z.array(z.string()).optional(),
  /** What else such a claim may take figures from: a table's header, sources' dates, and the reader's context. */
  alsoFrom: z.array(z.string()).optional(),
  /** The wording that failed the check, where this is its repair. */
  repairedFrom: z.string().optional(),
});
export type LedgerClaim = z.infer<typeof LedgerClaim>;

export const RemovedClaim = z.object({ section: z.string(), text: z.string(), verdict: Verdict, reason: z.string() });
export type RemovedClaim = z.infer<typeof RemovedClaim>;

export const ListedSource = z.object({
  number: z.int(),
  url: z.string(),
  title: z.string(),
  publisher: z.string(),
  label: Label,
});
export type ListedSource = z.infer<typeof ListedSource>;

/** Claim → passage → snapshot → URL, time and hash. */
export const Ledger = z.object({
  format: Format,
  runId: RunId,
  cited: z.boolean(),
  sections: z.array(z.object({ heading: z.string(), confidence: Confidence })),
  claims: z.array(LedgerClaim),
  removed: z.array(RemovedClaim),
  passages: z.array(Passage.extend({ source: z.int() })),
  sources: z.array(ListedSource),
});
export type Ledger = z.infer<typeof Ledger>;
