import { randomUUID } from 'node:crypto';
import pRetry from 'p-retry';
import type { z } from 'zod';
import { EventPage, Problem } from '../shared/contracts/api.ts';
import type { AuditEvent } from '../shared/contracts/audit.ts';
import { Run } from '../shared/contracts/run.ts';
import { BadSetup, Conflict, InvalidInput, messageOf, NotFound, Transient } from '../shared/errors.ts';

async function errorOf(response: Response): Promise<Error> {
  const { status, url } = response;
  const problem = Problem.safeParse(await response.json().catch(() => undefined)).data;
  const detail = problem?.detail ?? `${new URL(url).origin} answered ${status}.`;
  if (status === 401) return new BadSetup('The API refused the token. Check LEGWORK_TOKEN.');
  if (status === 501) return new BadSetup(detail);
  if (status === 429 || status > 500) return new Transient(detail);
  if (status === 404) return new NotFound(detail);
  if (status === 409) return new Conflict(detail);
  return status < 500 ? new InvalidInput(detail, problem?.errors) : new Error(detail);
}

async function send(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((error: Error) => {
    throw new Transient(
      `${new URL(url).origin} could not be reached (${messageOf(error.cause ?? error)}). Check LEGWORK_URL.`,
    );
  });
  if (!response.ok) throw await errorOf(response);
  return response;
}

function sendPatiently(url: string, init: RequestInit): Promise<Response> {
  return pRetry(() => send(url, init), {
    retries: 3,
    minTimeout: 200,
    shouldRetry: ({ error }) => error instanceof Transient,
  });
}

export function runPath(id: string): string {
  return `/runs/${encodeURIComponent(id)}`;
}

/** The HTTP API, wherever it runs. */
export class Api {
  readonly isLocal: boolean;
  readonly #url: string;
  readonly #headers: Record<string, string>;

  constructor(url: string, token: string, isLocal: boolean) {
    this.isLocal = isLocal;
    this.#url = url.replace(/\/+$/, '');
    this.#headers = { authorization: `Bearer ${token}` };
  }

  async get<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    return this.#read(await sendPatiently(this.#url + path, { headers: this.#headers }), schema);
  }

  post<T>(path: string, body: unknown, schema: z.ZodType<T>): Promise<T> {
    return this.send('POST', path, body, schema);
  }

  async send<T>(method: 'POST' | 'PUT' | 'DELETE', path: string, body: unknown, schema: z.ZodType<T>): Promise<T> {
    // One key for all the tries, so that a retry cannot start a second run.
    const headers = { ...this.#headers, 'content-type': 'application/json', 'idempotency-key': randomUUID() };
    return this.#read(await sendPatiently(this.#url + path, { method, headers, body: JSON.stringify(body) }), schema);
  }

  /** Follows the redirect to a signed URL, to which `fetch` does not pass the token. */
  async download(path: string): Promise<Buffer> {
    return Buffer.from(await (await sendPatiently(this.#url + path, { headers: this.#headers })).arrayBuffer());
  }

  async upload(signedUrl: string, body: Buffer): Promise<void> {
    await (await sendPatiently(signedUrl, { method: 'PUT', body })).arrayBuffer();
  }

  run(id: string): Promise<Run> {
    return this.get(runPath(id), Run);
  }

  artifact(id: string, name: string): Promise<Buffer> {
    return this.download(`${runPath(id)}/artifacts/${name.split('/').map(encodeURIComponent).join('/')}`);
  }

  async events(id: string, after?: string): Promise<AuditEvent[]> {
    const { events, cursor } = await this.get(`${runPath(id)}/events${after ? `?cursor=${after}` : ''}`, EventPage);
    return cursor ? events.concat(await this.events(id, cursor)) : events;
  }

  async #read<T>(response: Response, schema: z.ZodType<T>): Promise<T> {
    const result = schema.safeParse(await response.json().catch(() => undefined));
    if (!result.success)
      throw new BadSetup(`${this.#url} did not answer as this version of the Legwork API does. Check LEGWORK_URL.`);
    return result.data;
  }
}
