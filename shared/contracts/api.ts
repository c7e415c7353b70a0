import { z } from 'zod';
import { AuditEvent } from './audit.ts';
import { LIMITS, megabytes } from './limits.ts';
import { Dollars, UploadId } from './research-request.ts';
import { Answer, RunFields } from './run.ts';

/** The routes of the HTTP API. The stack declares them, and the API function must implement each. */
export const ROUTES = [
  'POST /runs',
  'GET /runs',
  'GET /runs/{id}',
  'GET /runs/{id}/events',
  'GET /runs/{id}/cost',
  'GET /runs/{id}/artifacts',
  'GET /runs/{id}/artifacts/{name+}',
  'GET /runs/{id}/exports/{format}',
  'GET /runs/{id}/verification',
  'POST /runs/{id}/cancel',
  'POST /runs/{id}/resume',
  'POST /runs/{id}/answer',
  'POST /uploads',
  'GET /projects',
  'GET /projects/{slug}',
  'GET /projects/{slug}/versions/{version}',
  'GET /projects/{slug}/versions/{version}/diff',
  'GET /projects/{slug}/archives',
  'POST /projects/{slug}/archives',
  'POST /projects/{slug}/restore',
  'POST /projects/{slug}/finish',
  'GET /repositories',
  'PUT /repositories/{name}',
  'GET /repositories/{name}',
  'GET /repositories/{name}/tasks',
  'POST /repositories/{name}/tasks',
  'GET /repositories/{name}/tasks/{item}',
  'POST /repositories/{name}/tasks/{item}/plan',
  'POST /repositories/{name}/tasks/{item}/validate',
  'POST /repositories/{name}/tasks/{item}/approve',
  'POST /repositories/{name}/tasks/{item}/skip',
  'POST /repositories/{name}/import',
  'POST /repositories/{name}/run',
  'POST /repositories/{name}/resolve',
  'POST /repositories/{name}/follow-ups/{item}',
  'PUT /repositories/{name}/specialists/{item}',
  'DELETE /repositories/{name}/specialists/{item}',
  'DELETE /repositories/{name}/learnings/{item}',
] as const;
export type Route = (typeof ROUTES)[number];

export const RunSummary = RunFields.pick({
  id: true,
  workflow: true,
  title: true,
  status: true,
  createdAt: true,
  endedAt: true,
  costUsd: true,
});
export type RunSummary = z.infer<typeof RunSummary>;

export const RunPage = z.object({ runs: z.array(RunSummary), cursor: z.string().optional() });
export type RunPage = z.infer<typeof RunPage>;

export const EventPage = z.object({ events: z.array(AuditEvent), cursor: z.string().optional() });
export type EventPage = z.infer<typeof EventPage>;

export const ArtifactList = z.object({ artifacts: z.array(z.object({ name: z.string(), bytes: z.int() })) });
export type ArtifactList = z.infer<typeof ArtifactList>;

const CostLine = z.object({
  name: z.string(),
  calls: z.int(),
  inputTokens: z.int(),
  outputTokens: z.int(),
  usd: z.number(),
});
export type CostLine = z.infer<typeof CostLine>;

export const CostBreakdown = z.object({ usd: z.number(), byAgent: z.array(CostLine), byModel: z.array(CostLine) });
export type CostBreakdown = z.infer<typeof CostBreakdown>;

/** What a request would start. The workflow's options stand beside these fields. */
export const DryRun = z.looseObject({
  route: z.enum(['research', 'spec', 'ask', 'none']),
  documents: z.array(z.string()).optional(),
  estimate: z.object({ usd: z.number(), capUsd: z.number() }).optional(),
});
export type DryRun = z.infer<typeof DryRun>;

export const AnswerRequest = z.strictObject({ ...Answer.shape, maxUsd: Dollars.optional() });

export const ResumeRequest = z.strictObject({ maxUsd: Dollars.optional() });

const UploadBytes = z
  .int()
  .min(0)
  .max(LIMITS.documentBytes, `must be at most ${megabytes(LIMITS.documentBytes)}`);
export const UploadRequest = z.strictObject({
  files: z
    .array(z.strictObject({ bytes: UploadBytes }))
    .min(1)
    .max(LIMITS.documents),
});

export const Uploads = z.object({ uploads: z.array(z.object({ id: UploadId, url: z.url() })) });
export type Uploads = z.infer<typeof Uploads>;

export const Verification = z.object({
  runId: z.string(),
  passed: z.boolean(),
  seal: z.string(),
  checks: z.array(z.object({ name: z.string(), checked: z.int(), faults: z.array(z.string()) })),
});
export type Verification = z.infer<typeof Verification>;

/** An RFC 9457 problem document. */
export const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
});
export type Problem = z.infer<typeof Problem>;
