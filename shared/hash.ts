import { createHash, timingSafeEqual } from 'node:crypto';

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

function sortKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([left], [right]) => (left < right ? -1 : 1)));
}

/** Hashes JSON with sorted keys, since DynamoDB does not keep their order. */
export function hashJson(value: unknown): string {
  return sha256(JSON.stringify(value, sortKeys));
}

export function equalSecrets(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(expected)));
}
