import { createHmac, randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { LIMITS } from '../../shared/contracts/limits.ts';
import { equalSecrets } from '../../shared/hash.ts';
import { contentTypeOf, type ObjectStore, SIGNED_URL_SECONDS } from '../../shared/storage/objects.ts';
import { type Reply, readBody } from './http-server.ts';

type Grant = { method: string; key: string; bytes: number };

export const SIGNED_PATH = '/_objects';
export const ANY_SIZE = -1;

/** What S3's presigned URLs do: one method on one key, for a short time, without the API's token. */
export class SignedUrls {
  /** Set once the gateway listens. */
  origin = '';
  readonly #secret = randomBytes(32);

  sign(grant: Grant, seconds = SIGNED_URL_SECONDS): string {
    const expires = Date.now() + seconds * 1000;
    const query = {
      key: grant.key,
      bytes: String(grant.bytes),
      expires: String(expires),
      signature: this.#signature(grant, expires),
    };
    return `${this.origin}${SIGNED_PATH}?${new URLSearchParams(query)}`;
  }

  async answer(request: IncomingMessage, query: URLSearchParams, objects: ObjectStore): Promise<Reply> {
    const grant = { method: request.method ?? '', key: query.get('key') ?? '', bytes: Number(query.get('bytes')) };
    const expires = Number(query.get('expires'));
    if (!equalSecrets(query.get('signature') ?? '', this.#signature(grant, expires)) || expires < Date.now()) {
      return { status: 403, body: 'This URL is not valid, or has expired.' };
    }
    if (grant.method === 'GET') {
      const body = await objects.get(grant.key);
      return body
        ? {
            status: 200,
            headers: { 'content-type': contentTypeOf(grant.key), 'content-disposition': 'attachment' },
            body,
          }
        : { status: 404 };
    }
    const isExact = grant.bytes !== ANY_SIZE;
    const bytes = isExact ? grant.bytes : LIMITS.installedBytes;
    const body = await readBody(request, bytes);
    if (!body || (isExact && body.length !== bytes)) {
      return { status: 403, body: `This URL takes ${isExact ? 'exactly' : 'at most'} ${bytes} bytes.` };
    }
    await objects.put(grant.key, body);
    return { status: 200 };
  }

  #signature({ method, key, bytes }: Grant, expires: number): string {
    return createHmac('sha256', this.#secret)
      .update(JSON.stringify([method, key, bytes, expires]))
      .digest('base64url');
  }
}
