import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, normalize, sep } from 'node:path';
import { mapLimited } from '../shared/concurrency.ts';
import { Uploads } from '../shared/contracts/api.ts';
import { checkDocumentLimits, checkDocumentType, isDocumentName } from '../shared/contracts/documents.ts';
import { LIMITS } from '../shared/contracts/limits.ts';
import type { DocumentInput } from '../shared/contracts/research-request.ts';
import { InvalidInput } from '../shared/errors.ts';
import { count } from '../shared/text.ts';
import type { Api } from './api-client.ts';
import { note } from './output.ts';

export type LocalDocument = { name: string; path: string; bytes: number };

/** A signed URL is long, and a response holds 6 MB. */
const URLS_PER_REQUEST = 200;
const UPLOADS_AT_ONCE = 8;

async function walk(folder: string, found: string[], skipped: string[]): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((left, right) => (left.name < right.name ? -1 : 1))) {
    if (found.length > LIMITS.documents) {
      throw new InvalidInput(`A run takes at most ${LIMITS.documents} documents, and ${folder} takes it past that.`);
    }
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) await walk(path, found, skipped);
    // A link could bring in a file from anywhere, which the user may not mean to send.
    else if (entry.isFile() && isDocumentName(entry.name)) found.push(path);
    else skipped.push(entry.name);
  }
}

async function filesAt(path: string): Promise<string[]> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats) throw new InvalidInput(`There is no file or folder at ${path}.`);
  if (!stats.isDirectory()) {
    checkDocumentType(path);
    return [path];
  }
  const found: string[] = [];
  const skipped: string[] = [];
  await walk(path, found, skipped);
  if (found.length === 0) throw new InvalidInput(`${path} holds no Markdown, text, HTML, PDF or Word (.docx) file.`);
  if (skipped.length > 0) {
    note(
      `Left out of ${path}, as links or not documents: ${count(skipped.length, 'file')}, such as ${skipped.slice(0, 3).join(', ')}`,
    );
  }
  return found;
}

/** The documents at these paths, each once. A task file and the output are not evidence for themselves. */
export async function findLocalDocuments(paths: string[], except: string[]): Promise<LocalDocument[]> {
  const seen = new Set(await Promise.all(except.map((path) => realpath(path).catch(() => path))));
  const documents: LocalDocument[] = [];
  for (const given of paths) {
    for (const path of await filesAt(given)) {
      const real = await realpath(path);
      if (seen.has(real)) continue;
      seen.add(real);
      documents.push({ path, name: normalize(path).replaceAll(sep, '/').normalize(), bytes: (await stat(path)).size });
    }
  }
  checkDocumentLimits(documents);
  return documents;
}

export async function uploadDocuments(api: Api, documents: LocalDocument[]): Promise<DocumentInput[]> {
  const uploaded: DocumentInput[] = [];
  for (let start = 0; start < documents.length; start += URLS_PER_REQUEST) {
    const batch = documents.slice(start, start + URLS_PER_REQUEST);
    const { uploads } = await api.post('/uploads', { files: batch.map(({ bytes }) => ({ bytes })) }, Uploads);
    const inputs = await mapLimited([...batch.entries()], UPLOADS_AT_ONCE, async ([index, { name, path }]) => {
      const { id = '', url = '' } = uploads[index] ?? {};
      await api.upload(url, await readFile(path));
      return { name, upload: id };
    });
    uploaded.push(...inputs);
  }
  return uploaded;
}
