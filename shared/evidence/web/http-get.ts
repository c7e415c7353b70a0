import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import got, { type Response } from 'got';
import pLimit, { type LimitFunction } from 'p-limit';
import { RequestFilteringHttpAgent, RequestFilteringHttpsAgent } from 'request-filtering-agent';
import { retryAfterMs } from '../../agents/paid-call.ts';
import { megabytes } from '../../contracts/limits.ts';
import { messageOf } from '../../errors.ts';
import { Unreadable } from '../extract/blocks.ts';

export const ROBOT_NAME = 'LegworkBot';

/** The site would not serve us, though it may serve someone else. */
export class TurnedAway extends Unreadable {}

export type HttpReply = { status: number; location?: string; contentType: string; body: Buffer };

const REQUESTS_PER_HOST = 2;
const RETRIES = 2;
const LONGEST_WAIT_MS = 5_000;
export const REQUEST_TIMEOUT_MS = 15_000;

/** One GET at a time, with no redirect followed, to public addresses only. */
export class GuardedHttp {
  readonly #agent: { http: RequestFilteringHttpAgent; https: RequestFilteringHttpsAgent };
  readonly #hosts = new Map<string, LimitFunction>();
  readonly #timeoutMs: number;

  constructor(allowIPAddressList: string[], timeoutMs = REQUEST_TIMEOUT_MS) {
    // The agents judge the address that DNS gave for this very connection, so a second look-up cannot differ.
    const options = { allowIPAddressList };
    this.#agent = { http: new RequestFilteringHttpAgent(options), https: new RequestFilteringHttpsAgent(options) };
    this.#timeoutMs = timeoutMs;
  }

  async get(url: URL, maxBytes: number, deadline: AbortSignal): Promise<HttpReply> {
    const limit = this.#hosts.get(url.host) ?? pLimit(REQUESTS_PER_HOST);
    this.#hosts.set(url.host, limit);
    try {
      return await limit(() => this.#getPatiently(url, maxBytes, deadline));
    } finally {
      if (limit.activeCount + limit.pendingCount === 0) this.#hosts.delete(url.host);
    }
  }

  async #getPatiently(url: URL, maxBytes: number, deadline: AbortSignal): Promise<HttpReply> {
    for (let retries = 0; ; retries++) {
      const { waitMs, ...reply } = await this.#getOnce(url, maxBytes, deadline);
      const busy = reply.status === 429 || reply.status === 503;
      if (!busy || retries === RETRIES || waitMs > LONGEST_WAIT_MS) return reply;
      await sleep(waitMs || 300 * 2 ** retries * (1 + Math.random()));
    }
  }

  async #getOnce(url: URL, maxBytes: number, deadline: AbortSignal): Promise<HttpReply & { waitMs: number }> {
    const signal = AbortSignal.any([deadline, AbortSignal.timeout(this.#timeoutMs)]);
    const stream = got.stream(url, {
      agent: this.#agent,
      signal,
      followRedirect: false,
      throwHttpErrors: false,
      headers: {
        'user-agent': `Mozilla/5.0 (compatible; ${ROBOT_NAME}/1.0)`,
        accept: 'text/html,application/pdf,text/*;q=0.9,*/*;q=0.5',
      },
    });
    try {
      const [{ statusCode: status, headers }] = (await once(stream, 'response')) as [Response];
      const body = status === 200 ? await readUpTo(stream, maxBytes) : Buffer.alloc(0);
      const waitMs = retryAfterMs(headers['retry-after']);
      return { status, location: headers.location, contentType: headers['content-type'] ?? '', body, waitMs };
    } catch (error) {
      throw signal.aborted ? new TurnedAway(`it did not answer within ${this.#timeoutMs / 1000} s`) : explain(error);
    } finally {
      stream.on('error', () => {}).destroy();
    }
  }
}

/** Counts bytes after decompression, which is where a small download can become a huge page. */
async function readUpTo(stream: AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of stream) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new Unreadable(`it is larger than ${megabytes(maxBytes)}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function explain(error: unknown): Unreadable {
  if (error instanceof Unreadable) return error;
  const message = messageOf(error);
  if (/^DNS lookup .* is not allowed/.test(message)) {
    return new Unreadable('its address is private (see LEGWORK_ALLOW_ADDRESSES)');
  }
  if (/ENOTFOUND|EAI_AGAIN/.test(message)) return new Unreadable('its host name could not be resolved');
  return new TurnedAway(`the connection failed (${message})`);
}
