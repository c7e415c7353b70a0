import { z } from 'zod';
import { FORMAT, RunId } from '../contracts/format.ts';
import { FollowUp, Learning, Repository, Specialist, TASK_PREFIXES, Task } from '../contracts/tasks.ts';
import { Conflict } from '../errors.ts';
import { sha256 } from '../hash.ts';
import type { RunStore } from '../runs/run-store.ts';
import type { Table } from '../storage/table.ts';
import { Records } from './records.ts';

/** The list of repositories is itself kept as the records of a name that no repository can have. */
export function registry(table: Table): Records<Repository & { id: string }> {
  return new Records(table, '*', 'repository', Repository.extend({ id: z.string() }));
}

export type NewTask = Pick<Task, 'kind' | 'title' | 'request'> &
  Partial<Pick<Task, 'dependsOn' | 'requirements' | 'spec' | 'adopts'>>;
export type LockName = 'queue' | 'task';

export class RepositoryStore {
  readonly name: string;
  readonly tasks: Records<Task>;
  readonly followUps: Records<FollowUp>;
  readonly learnings: Records<Learning>;
  readonly specialists: Records<Specialist>;
  readonly locks: Records<{ id: string; run: string }>;
  readonly #table: Table;

  constructor(table: Table, name: string) {
    this.name = name;
    this.#table = table;
    this.tasks = new Records(table, name, 'task', Task);
    this.followUps = new Records(table, name, 'follow-up', FollowUp);
    this.learnings = new Records(table, name, 'learning', Learning);
    this.specialists = new Records(table, name, 'specialist', Specialist);
    this.locks = new Records(table, name, 'lock', z.object({ id: z.string(), run: RunId }));
  }

  settings(): Promise<Repository> {
    return registry(this.#table).get(this.name);
  }

  taskId(kind: Task['kind'], origin: string): Promise<string> {
    return this.tasks.idFor(TASK_PREFIXES[kind], sha256(origin));
  }

  /** Puts a task in the backlog, unless its origin has made one before. */
  async addTask(origin: string, task: NewTask): Promise<Task> {
    const id = await this.taskId(task.kind, origin);
    const blank = { dependsOn: [], requirements: [], planVersion: 0, approvals: 0, attempts: 0, pitfalls: [] };
    return this.tasks.upsert(
      id,
      (existing) => existing ?? { ...blank, ...task, format: FORMAT, id, origin, status: 'backlog' },
    );
  }

  /** A lock is held for as long as its run has not ended, so it needs no release and cannot be left behind. */
  async claim(lock: LockName, runId: string, runs: RunStore): Promise<void> {
    await this.locks.upsert(lock, async (held) => {
      const holder = held && held.run !== runId ? await runs.find(held.run) : undefined;
      if (holder && !holder.endedAt)
        throw new Conflict(`${this.name} is busy with run ${holder.id}. It takes one ${lock} at a time.`);
      return { id: lock, run: runId };
    });
  }
}
