import { createHmac, randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { equalSecrets } from '../../shared/hash.ts';
import { contentTypeOf, type ObjectStore, SIGNED_URL_SECONDS } from '../../shared/storage/objects.ts';
import { type Reply, readBody } from './http-server.ts';

type Grant = { method: string; key: string; bytes: number };

export const SIGNED_PATH = '/_objects';

/** What S3's presigned URLs do: one method on one key, for a short time, without the API's token. */
export class SignedUrls {
  /** Set once the gateway listens. */
  origin = '';
  readonly #secret = randomBytes(32);

  sign(grant: Grant): string {
    const expires = Date.now() + SIGNED_URL_SECONDS * 1000;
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
    const body = await readBody(request, grant.bytes);
    if (body?.length !== grant.bytes) return { status: 403, body: `This URL takes exactly ${grant.bytes} bytes.` };
    await objects.put(grant.key, body);
    return { status: 200 };
  }

  #signature({ method, key, bytes }: Grant, expires: number): string {
    return createHmac('sha256', this.#secret)
      .update(JSON.stringify([method, key, bytes, expires]))
      .digest('base64url');
  }
}
