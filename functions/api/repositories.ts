import { z } from 'zod';
import { machineVariable } from '../../shared/config.ts';
import { FORMAT } from '../../shared/contracts/format.ts';
import { parseInput } from '../../shared/contracts/parse.ts';
import type { Run } from '../../shared/contracts/run.ts';
import { Slug } from '../../shared/contracts/spec-request.ts';
import {
  Repository,
  RepositorySettings,
  type RepositoryState,
  SpecialistRequest,
  TaskSummary,
} from '../../shared/contracts/tasks.ts';
import type { Ports } from '../../shared/ports.ts';
import type { RepositoryStore } from '../../shared/repositories/repository-store.ts';
import { triggersIn } from '../../shared/repositories/specialists.ts';
import { HttpRefusal, json, jsonBodyOf, type Request, type Response } from './http.ts';

const Path = z.object({ name: Slug, item: z.string().max(100).default('') });

function requireTasks(ports: Ports): void {
  if (!ports.has(machineVariable('queue'))) throw new HttpRefusal(501, 'This deployment leaves tasks out.');
}

/** The repository that the path names, which must exist, and the item under it. */
export async function repositoryOf(ports: Ports, request: Request): Promise<{ store: RepositoryStore; item: string }> {
  requireTasks(ports);
  const { name, item } = parseInput(Path, request.pathParameters);
  const store = ports.repository(name);
  await store.settings();
  return { store, item };
}

export async function listRepositories({ repositories }: Ports): Promise<Response> {
  return json(200, { repositories: z.array(Repository).parse(await repositories.all()) });
}

export async function putRepository(ports: Ports, request: Request): Promise<Response> {
  requireTasks(ports);
  const { repositories } = ports;
  const { name } = parseInput(Path, request.pathParameters);
  const settings = parseInput(RepositorySettings, jsonBodyOf(request));
  return json(
    200,
    Repository.parse(await repositories.upsert(name, () => ({ ...settings, format: FORMAT, id: name, name }))),
  );
}

function queueOf(run: Run | undefined): RepositoryState['queue'] {
  if (!run) return { status: 'idle' };
  if (!run.endedAt) return { status: 'running', run: run.id };
  if (run.status === 'done') return { status: 'completed', run: run.id };
  return {
    status: run.error ? 'error' : 'paused',
    run: run.id,
    reason: run.error?.message ?? run.warnings[0] ?? 'It was cancelled.',
  };
}

export async function getRepository(ports: Ports, request: Request): Promise<Response> {
  const { store } = await repositoryOf(ports, request);
  const lock = await store.locks.find('queue');
  const state: RepositoryState = {
    repository: Repository.parse(await store.settings()),
    queue: queueOf(lock && (await ports.runs.find(lock.run))),
    tasks: z.array(TaskSummary).parse(await store.tasks.all()),
    followUps: await store.followUps.all(),
    specialists: await store.specialists.all(),
    learnings: await store.learnings.all(),
  };
  return json(200, state);
}

export async function putSpecialist(ports: Ports, request: Request): Promise<Response> {
  const { store, item } = await repositoryOf(ports, request);
  const { id } = parseInput(z.object({ id: Slug }), { id: item });
  const { markdown } = parseInput(SpecialistRequest, jsonBodyOf(request));
  return json(
    200,
    await store.specialists.upsert(id, () => ({ format: FORMAT, id, triggers: triggersIn(markdown), markdown })),
  );
}

export function deleteFrom(kind: 'specialists' | 'learnings'): (ports: Ports, request: Request) => Promise<Response> {
  return async (ports, request) => {
    const { store, item } = await repositoryOf(ports, request);
    await store[kind].remove(kind === 'learnings' ? item.toUpperCase() : item.toLowerCase());
    return json(200, { removed: item });
  };
}
