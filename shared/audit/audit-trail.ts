import { randomBytes } from 'node:crypto';
import type { EventPage } from '../contracts/api.ts';
import { AuditEvent } from '../contracts/audit.ts';
import { FORMAT } from '../contracts/format.ts';
import type { Execution } from '../contracts/run.ts';
import { sha256 } from '../hash.ts';
import type { Secrets } from '../secrets.ts';
import { artifactKey } from '../storage/layout.ts';
import type { ObjectStore } from '../storage/objects.ts';
import type { Table } from '../storage/table.ts';
import { oneLine, shorten } from '../text.ts';

type Given = Pick<AuditEvent, 'agent' | 'action' | 'summary'>;
type Optional = Pick<AuditEvent, 'outcome' | 'costUsd' | 'model' | 'tokens' | 'hold' | 'snapshot'>;
export type NewEvent = Given & Partial<Optional> & { startedAt?: number; detail?: unknown };

const PAGE_SIZE = 1_000;

/** The append-only trail. No role may update or delete in its table. */
export class AuditTrail {
  readonly #table: Table;
  readonly #objects: ObjectStore;
  readonly #secrets: Secrets;
  #sequence = 0;

  constructor(table: Table, objects: ObjectStore, secrets: Secrets) {
    this.#table = table;
    this.#objects = objects;
    this.#secrets = secrets;
  }

  async append({ runId, attempt }: Execution, { startedAt, detail, ...given }: NewEvent): Promise<void> {
    const now = new Date();
    // The sequence orders one function's events within a millisecond.
    const sequence = (this.#sequence++ % 0x10000).toString(16).padStart(4, '0');
    const id = `${now.toISOString().replace(/[-:.]/g, '')}-${sequence}${randomBytes(3).toString('hex')}`;

    const event: AuditEvent = {
      format: FORMAT,
      runId,
      id,
      attempt,
      time: now.toISOString(),
      outcome: 'ok',
      durationMs: startedAt === undefined ? 0 : now.getTime() - startedAt,
      costUsd: 0,
      ...given,
      summary: shorten(oneLine(this.#secrets.redact(given.summary)), 600),
      detail: detail === undefined ? undefined : await this.#storeDetail(runId, id, detail),
    };
    await this.#table.create({ pk: runId, sk: id, ...AuditEvent.parse(event) });
  }

  async page(runId: string, cursor = '0', limit = PAGE_SIZE): Promise<EventPage> {
    const { items, more } = await this.#table.query({
      KeyConditionExpression: 'pk = :runId AND sk > :cursor',
      ExpressionAttributeValues: { ':runId': runId, ':cursor': cursor },
      ConsistentRead: true,
      Limit: limit,
    });
    const events = items.map((item) => AuditEvent.parse(item));
    return more ? { events, cursor: events.at(-1)?.id } : { events };
  }

  async all(runId: string): Promise<AuditEvent[]> {
    const query = {
      KeyConditionExpression: 'pk = :runId',
      ExpressionAttributeValues: { ':runId': runId },
      ConsistentRead: true,
    };
    return (await this.#table.queryAll(query)).map((item) => AuditEvent.parse(item));
  }

  async #storeDetail(runId: string, id: string, detail: unknown): Promise<AuditEvent['detail']> {
    const artifact = `audit/${id}.json`;
    const body = this.#secrets.redact(JSON.stringify(detail, null, 1));
    await this.#objects.put(artifactKey(runId, artifact), body);
    return { artifact, sha256: sha256(body) };
  }
}
