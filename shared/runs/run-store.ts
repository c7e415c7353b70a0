import { z } from 'zod';
import { type RunPage, RunSummary } from '../contracts/api.ts';
import { type Answer, type Execution, type Job, Run } from '../contracts/run.ts';
import type { SpecOptions } from '../contracts/spec-request.ts';
import { NotFound } from '../errors.ts';
import { sha256 } from '../hash.ts';
import type { Item, Key, Table } from '../storage/table.ts';

export const RUN_LIST_INDEX = 'byTime';

const Listed = RunSummary.extend({ listOrder: z.string() });

type Change = { set: Item; remove?: string[]; when: string; values?: Item };

/** The same key always names the same run. */
export function runIdOf(idempotencyKey: string): string {
  return sha256(idempotencyKey).slice(0, 16);
}

function keyOf(id: string): Key {
  return { pk: `run#${id}`, sk: 'run' };
}

/** Run records. Every change of status is a conditional write, so that two racing changes have one winner. */
export class RunStore {
  readonly #table: Table;

  constructor(table: Table) {
    this.#table = table;
  }

  create(run: Run): Promise<boolean> {
    return this.#table.create({ ...keyOf(run.id), list: 'runs', listOrder: `${run.createdAt}_${run.id}`, ...run });
  }

  async find(id: string): Promise<Run | undefined> {
    const item = await this.#table.get(keyOf(id));
    return item && Run.parse(item);
  }

  async get(id: string): Promise<Run> {
    const run = await this.find(id);
    if (!run) throw new NotFound(`There is no run ${id}.`);
    return run;
  }

  /** Newest first. */
  async list(limit: number, cursor = '~'): Promise<RunPage> {
    const { items, more } = await this.#table.query({
      IndexName: RUN_LIST_INDEX,
      KeyConditionExpression: '#list = :list AND listOrder < :cursor',
      ExpressionAttributeNames: { '#list': 'list' },
      ExpressionAttributeValues: { ':list': 'runs', ':cursor': cursor },
      ScanIndexForward: false,
      Limit: limit + 1,
    });
    const page = items.slice(0, limit).map((item) => Listed.parse(item));
    const runs = page.map((run) => RunSummary.parse(run));
    return more || items.length > limit ? { runs, cursor: page.at(-1)?.listOrder } : { runs };
  }

  markRunning(execution: Execution, executionArn: string): Promise<Run | undefined> {
    return this.#change(execution, {
      set: { status: 'running', executionArn },
      when: '#status = :queued',
      values: { ':queued': 'queued' },
    });
  }

  cancel(execution: Execution): Promise<Run | undefined> {
    return this.#change(execution, { set: { status: 'cancelled' }, when: 'attribute_not_exists(closing)' });
  }

  /** Past this point the attempt can no longer be cancelled, so its seal and its status agree. */
  beginEnding(execution: Execution): Promise<Run | undefined> {
    return this.#change(execution, { set: { closing: true }, when: 'attribute_not_exists(endedAt)' });
  }

  async finish(run: Run): Promise<void> {
    const { status, warnings, result, error, question, costUsd, seal, endedAt } = run;
    const set = { status, warnings, result, error, question, costUsd, seal, endedAt };
    await this.#change({ runId: run.id, attempt: run.attempt }, { set, when: 'attribute_not_exists(endedAt)' });
  }

  reopen(execution: Execution, maxUsd: number, answers: Answer[]): Promise<Run | undefined> {
    return this.#change(execution, {
      set: { status: 'queued', attempt: execution.attempt + 1, maxUsd, answers, warnings: [] },
      remove: ['closing', 'endedAt', 'seal', 'error', 'question', 'executionArn'],
      when: 'attribute_exists(endedAt)',
    });
  }

  /** Turns a run that was being routed into a run of the chosen workflow. */
  handOver(execution: Execution, job: Job, thenSpec?: SpecOptions): Promise<Run | undefined> {
    return this.#change(execution, {
      set: { ...job, thenSpec, status: 'queued', attempt: execution.attempt + 1, answers: [] },
      when: '#status <> :cancelled AND attribute_not_exists(closing)',
      values: { ':cancelled': 'cancelled' },
    });
  }

  async #change(execution: Execution, { set, remove = [], when, values }: Change): Promise<Run | undefined> {
    const changed = Object.keys(set).filter((name) => set[name] !== undefined);
    const setting = `SET ${changed.map((name) => `#${name} = :${name}`).join(', ')}`;
    const removing = remove.length > 0 ? ` REMOVE ${remove.map((name) => `#${name}`).join(', ')}` : '';

    const item = await this.#table.update(keyOf(execution.runId), {
      UpdateExpression: setting + removing,
      ConditionExpression: `attempt = :currentAttempt AND ${when}`,
      ExpressionAttributeNames: Object.fromEntries([...changed, ...remove].map((name) => [`#${name}`, name])),
      ExpressionAttributeValues: {
        ...Object.fromEntries(changed.map((name) => [`:${name}`, set[name]])),
        ...values,
        ':currentAttempt': execution.attempt,
      },
    });
    return item && Run.parse(item);
  }
}
