import { z } from 'zod';
import { ResearchOptions } from './research-request.ts';

/** The version of every stored record. Raise it only with a tested migration. */
export const FORMAT = 1;
export const Format = z.literal(FORMAT);

export const RunId = z.string().regex(/^[0-9a-f]{16}$/, 'must be a run ID of 16 hexadecimal characters');

export const RunStatus = z.enum([
  'queued',
  'running',
  'needs_input',
  'done',
  'partial',
  'needs_review',
  'failed',
  'cancelled',
]);
export type RunStatus = z.infer<typeof RunStatus>;

export const Workflow = z.enum(['research']);
export type Workflow = z.infer<typeof Workflow>;

/** One execution of a run. Resuming starts the next attempt, and steps of an earlier one may no longer spend. */
export const Execution = z.object({ runId: RunId, attempt: z.int().min(1) });
export type Execution = z.infer<typeof Execution>;

export const RunResult = z.object({
  /** The artifact that a reader opens first. */
  artifact: z.string(),
  findings: z.array(z.string()),
  confidence: z.string().optional(),
  googleDocUrl: z.string().optional(),
});
export type RunResult = z.infer<typeof RunResult>;

export const RunError = z.object({ name: z.string(), message: z.string() });
export type RunError = z.infer<typeof RunError>;

export const Ending = z.object({
  status: RunStatus.exclude(['queued', 'running']),
  warnings: z.array(z.string()),
  result: RunResult.optional(),
  error: RunError.optional(),
});
export type Ending = z.infer<typeof Ending>;

/** Where a workflow's last step leaves its `Ending` for delivery. */
export const ENDING_ARTIFACT = 'outcome.json';

export const Run = Ending.extend({
  format: Format,
  id: RunId,
  workflow: Workflow,
  title: z.string(),
  status: RunStatus,
  attempt: z.int().min(1),
  request: ResearchOptions,
  /** A hash of the request, which tells a replay from a reused idempotency key. */
  fingerprint: z.string(),
  /** The task file's path under inbox/, when the run came from there. */
  inboxFile: z.string().optional(),
  createdAt: z.iso.datetime(),
  /** Set once the attempt is sealed and delivered. A cancelled run lacks it until its calls in flight return. */
  endedAt: z.iso.datetime().optional(),
  costUsd: z.number(),
  maxUsd: z.number(),
  seal: z.string().optional(),
  executionArn: z.string().optional(),
});
export type Run = z.infer<typeof Run>;

export function executionOf(run: Run): Execution {
  return { runId: run.id, attempt: run.attempt };
}

export function executionName({ runId, attempt }: Execution): string {
  return `${runId}-${attempt}`;
}
