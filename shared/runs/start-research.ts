import { randomUUID } from 'node:crypto';
import { mapLimited, STORE_CONCURRENCY } from '../concurrency.ts';
import type { DocumentInput, DocumentList, ResearchOptions } from '../contracts/research-request.ts';
import { FORMAT, type Run } from '../contracts/run.ts';
import { Conflict } from '../errors.ts';
import { hashJson, sha256 } from '../hash.ts';
import type { Ports } from '../ports.ts';
import { Artifacts } from '../storage/artifacts.ts';
import { DOCUMENT_LIST_ARTIFACT, TASK_FILE_ARTIFACT } from '../storage/layout.ts';
import type { TaskFile } from '../task-file/parse.ts';
import { type FoundDocument, findDocuments } from './documents.ts';
import { launch } from './launch.ts';

export type Submission = {
  options: ResearchOptions;
  documents: DocumentInput[];
  taskFile?: Buffer;
  inboxFile?: string;
};

export function submissionOf(task: TaskFile, taskFile: Buffer): Submission {
  return { options: task.options, documents: task.documents.map((path) => ({ path })), taskFile };
}

async function storeInputs(artifacts: Artifacts, documents: FoundDocument[], taskFile?: Buffer): Promise<void> {
  const list: DocumentList = await mapLimited(
    [...documents.entries()],
    STORE_CONCURRENCY,
    async ([index, document]) => {
      if ('key' in document) return { name: document.name, key: document.key };
      const artifact = `input/documents/${index + 1}.txt`;
      await artifacts.put(artifact, document.text);
      return { name: document.name, key: artifacts.key(artifact) };
    },
  );
  await artifacts.putJson(DOCUMENT_LIST_ARTIFACT, list);
  if (taskFile) await artifacts.put(TASK_FILE_ARTIFACT, taskFile);
}

/** Starts a run. The same key and submission always give the same run, however often they arrive. */
export async function startResearch(
  ports: Ports,
  submission: Submission,
  idempotencyKey: string = randomUUID(),
): Promise<Run> {
  const { options, taskFile, inboxFile } = submission;
  const fresh: Run = {
    format: FORMAT,
    id: sha256(idempotencyKey).slice(0, 16),
    workflow: 'research',
    title: options.topic,
    status: 'queued',
    attempt: 1,
    request: options,
    fingerprint: hashJson({ options, documents: submission.documents }),
    inboxFile,
    createdAt: new Date().toISOString(),
    costUsd: 0,
    maxUsd: options.maxUsd ?? ports.settings.LEGWORK_MAX_USD,
    warnings: [],
  };

  const earlier = await ports.runs.find(fresh.id);
  const needsLaunch = !earlier || (earlier.status === 'queued' && earlier.attempt === 1);
  const documents = needsLaunch ? await findDocuments(ports.objects, submission.documents) : [];
  const run = earlier ?? ((await ports.runs.create(fresh)) ? fresh : await ports.runs.get(fresh.id));
  if (run.fingerprint !== fresh.fingerprint) {
    throw new Conflict(`This Idempotency-Key already started run ${run.id} with a different request.`);
  }
  if (!needsLaunch || run.status !== 'queued') return run;

  await storeInputs(new Artifacts(ports.objects, run.id), documents, taskFile);
  return launch(ports, run);
}
