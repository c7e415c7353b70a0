import { z } from 'zod';
import { Format, RunId } from './format.ts';
import { RunStatus } from './run.ts';

export const Sha256 = z.string().regex(/^[0-9a-f]{64}$/);

export const Tokens = z.object({ input: z.int(), output: z.int() });
export type Tokens = z.infer<typeof Tokens>;

export const AuditEvent = z.object({
  format: Format,
  runId: RunId,
  /** The time and a random suffix, so that IDs sort in the order of the trail. */
  id: z.string(),
  attempt: z.int(),
  time: z.iso.datetime(),
  agent: z.string(),
  action: z.enum([
    'start',
    'step',
    'model',
    'search',
    'fetch',
    'read',
    'tool',
    'job',
    'check',
    'gate',
    'charge',
    'export',
    'end',
    'deliver',
  ]),
  outcome: z.enum(['ok', 'failed']),
  summary: z.string(),
  durationMs: z.int(),
  costUsd: z.number(),
  model: z.string().optional(),
  tokens: Tokens.optional(),
  /** The reservation that this event accounts for. */
  hold: z.string().optional(),
  /** The hash of the snapshot that this event stored. */
  snapshot: Sha256.optional(),
  /** The artifact with the full input and output. */
  detail: z.object({ artifact: z.string(), sha256: Sha256 }).optional(),
});
export type AuditEvent = z.infer<typeof AuditEvent>;

/** The hash of every event and artifact of a finished attempt. The run record holds this document's own hash. */
export const Seal = z.object({
  format: Format,
  runId: RunId,
  attempt: z.int(),
  status: RunStatus,
  costUsd: z.number(),
  events: z.record(z.string(), Sha256),
  artifacts: z.record(z.string(), Sha256),
});
export type Seal = z.infer<typeof Seal>;

export function sealArtifact(attempt: number): string {
  return `seals/${attempt}.json`;
}
