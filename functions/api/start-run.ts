import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { type DryRun, UploadRequest, type Uploads } from '../../shared/contracts/api.ts';
import { parseInput } from '../../shared/contracts/parse.ts';
import { ResearchOptions, ResearchRequest } from '../../shared/contracts/research-request.ts';
import type { Run } from '../../shared/contracts/run.ts';
import { Conflict } from '../../shared/errors.ts';
import type { Ports } from '../../shared/ports.ts';
import { findDocuments } from '../../shared/runs/documents.ts';
import { type Submission, startResearch, submissionOf } from '../../shared/runs/start-research.ts';
import { estimateResearch } from '../../shared/spend/research-estimate.ts';
import { uploadKey } from '../../shared/storage/layout.ts';
import { parseTaskFile } from '../../shared/task-file/parse.ts';
import { bodyOf, json, jsonBodyOf, type Request, type Response } from './http.ts';

const StartQuery = z.strictObject({ force: z.stringbool().default(false), dryRun: z.stringbool().default(false) });
const StartHeaders = z.object({ 'idempotency-key': z.string().min(1).max(255).optional() });

/** `fetch` labels any string text/plain, and JSON sent so must not be researched as if it were a topic. */
function isTaskFile({ headers }: Request, body: Buffer): boolean {
  const isText = /^text\/(x-)?(markdown|plain)\b/i.test(headers['content-type'] ?? '');
  return isText && !/^\s*\{/.test(body.subarray(0, 100).toString());
}

function readSubmission(request: Request, force: boolean): Submission {
  const body = bodyOf(request);
  if (isTaskFile(request, body)) {
    const task = parseTaskFile(body);
    if (task.hasReport && !force)
      throw new Conflict('This task file already holds a report. Add ?force=true to run it again.');
    return submissionOf(task, body);
  }
  const { prompt, documents, taskFile, ...options } = parseInput(ResearchRequest, jsonBodyOf(request));
  return {
    options: parseInput(ResearchOptions, { ...options, topic: prompt }),
    documents,
    taskFile: taskFile === undefined ? undefined : Buffer.from(taskFile),
  };
}

async function dryRun({ objects, settings }: Ports, { options, documents }: Submission): Promise<DryRun> {
  const usd = Object.values(estimateResearch(settings, options)).reduce((sum, phase) => sum + phase);
  return {
    ...options,
    documents: (await findDocuments(objects, documents)).map(({ name }) => name),
    estimate: { usd: Number(usd.toFixed(2)), capUsd: options.maxUsd ?? settings.LEGWORK_MAX_USD },
  };
}

export function accepted(run: Run): Response {
  return json(202, run, { location: `/runs/${run.id}` });
}

export async function postRun(ports: Ports, request: Request): Promise<Response> {
  const query = parseInput(StartQuery, request.queryStringParameters ?? {});
  const submission = readSubmission(request, query.force || query.dryRun);
  if (query.dryRun) return json(200, await dryRun(ports, submission));

  const key = parseInput(StartHeaders, request.headers)['idempotency-key'];
  return accepted(await startResearch(ports, submission, key && `api\n${key}`));
}

export async function postUploads({ objects }: Ports, request: Request): Promise<Response> {
  const { files } = parseInput(UploadRequest, jsonBodyOf(request));
  const signing = files.map(async ({ bytes }) => {
    const id = randomUUID();
    return { id, url: await objects.signUpload(uploadKey(id), bytes) };
  });
  return json(201, { uploads: await Promise.all(signing) } satisfies Uploads);
}
