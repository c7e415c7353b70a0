import { randomUUID } from 'node:crypto';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

export function undefinedIfMissing(error: unknown): undefined {
  if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EISDIR', 'ENAMETOOLONG')) return undefined;
  throw error;
}

/** The data folder. Its top level is the bucket, and `.runtime` holds what AWS would keep elsewhere. */
export class Home {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  runtime(...parts: string[]): string {
    return join(this.path, '.runtime', ...parts);
  }

  /** A complete file, ready to be moved into place. */
  async stage(body: string | Uint8Array, mode?: number): Promise<string> {
    const staged = this.runtime('staging', randomUUID());
    await writeFile(staged, body, { mode });
    return staged;
  }

  /** A reader sees the old file or the new one, never a part, even if this process is killed. */
  async write(path: string, body: string | Uint8Array, mode?: number): Promise<void> {
    const [staged] = await Promise.all([this.stage(body, mode), mkdir(dirname(path), { recursive: true })]);
    await rename(staged, path);
  }
}
