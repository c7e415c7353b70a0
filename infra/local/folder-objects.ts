import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { isContainedPath } from '../../shared/storage/layout.ts';
import type { Body, ObjectStore, StoredObject } from '../../shared/storage/objects.ts';
import { type Home, undefinedIfMissing } from './files.ts';
import { ANY_SIZE, type SignedUrls } from './signed-urls.ts';

/** The bucket as a plain folder, so that a user can drop files in the inbox and open the results. */
export class FolderObjects implements ObjectStore {
  readonly #home: Home;
  readonly #signedUrls: SignedUrls;

  constructor(home: Home, signedUrls: SignedUrls) {
    this.#home = home;
    this.#signedUrls = signedUrls;
  }

  async get(key: string): Promise<Buffer | undefined> {
    return readFile(this.locate(key)).catch(undefinedIfMissing);
  }

  async head(key: string): Promise<StoredObject | undefined> {
    const stats = await stat(this.locate(key)).catch(undefinedIfMissing);
    // Moving a file in keeps its modification time, but not its change time.
    return stats?.isFile() ? { key, bytes: stats.size, modifiedAt: stats.ctime } : undefined;
  }

  async put(key: string, body: Body): Promise<void> {
    await this.#home.write(this.locate(key), body);
  }

  async delete(key: string): Promise<void> {
    await rm(this.locate(key), { force: true });
  }

  async list(folder: string): Promise<StoredObject[]> {
    const paths = await readdir(this.locate(folder.slice(0, -1)), { recursive: true }).catch(undefinedIfMissing);
    const keys = (paths ?? []).map((path) => folder + path.replaceAll(sep, '/')).filter(isContainedPath);
    const found = await Promise.all(keys.sort().map((key) => this.head(key)));
    return found.filter((object) => object !== undefined);
  }

  locate(key: string): string {
    if (!isContainedPath(key) || key.startsWith('.'))
      throw new Error(`The key ${JSON.stringify(key)} is outside the store.`);
    return join(this.#home.path, key);
  }

  async signDownload(key: string, seconds?: number): Promise<string> {
    return this.#signedUrls.sign({ method: 'GET', key, bytes: 0 }, seconds);
  }

  async signUpload(key: string, bytes: number | undefined, seconds?: number): Promise<string> {
    return this.#signedUrls.sign({ method: 'PUT', key, bytes: bytes ?? ANY_SIZE }, seconds);
  }
}
