import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { FORMAT, Format } from '../shared/contracts/format.ts';
import { VersionView } from '../shared/contracts/projects.ts';
import { Slug } from '../shared/contracts/spec-request.ts';
import { InvalidInput } from '../shared/errors.ts';
import { sha256 } from '../shared/hash.ts';
import { count, decodeText } from '../shared/text.ts';
import type { Api } from './api-client.ts';
import { note, requireWritable } from './output.ts';

const DocumentPath = z.string().regex(/^(adrs\/)?[\p{L}\p{N}][\p{L}\p{N}-]*\.md$/u);

/** What the last export wrote, by which an edit is told from an old version. */
const MANIFEST = '.legwork.json';
const Manifest = z.object({ format: Format, files: z.record(DocumentPath, z.string()) });

export type Exported = { folder: string; written: string[]; removed: string[]; kept: string[] };

export function projectPath(slug: string): string {
  return `/projects/${encodeURIComponent(slug)}`;
}

export function fetchVersion(api: Api, slug: string, version: string): Promise<VersionView> {
  return api.get(`${projectPath(slug)}/versions/${encodeURIComponent(version)}`, VersionView);
}

/** Git may change a file's line ends on checkout, which is no edit. */
function hashOf(text: string): string {
  return sha256(text.replace(/\r\n?/g, '\n'));
}

async function textAt(path: string): Promise<string | undefined> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  return bytes ? decodeText(bytes) : undefined;
}

async function lastExport(folder: string): Promise<Record<string, string>> {
  const text = await textAt(join(folder, MANIFEST));
  try {
    return text === undefined ? {} : Manifest.parse(JSON.parse(text)).files;
  } catch {
    throw new InvalidInput(
      `${join(folder, MANIFEST)} is damaged. Delete it, and any file that differs will be taken for edited.`,
    );
  }
}

async function write(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

/** Writes docs/projects/SLUG/. An edited file stays as it is, and a newer version of it goes beside it as NAME.new. */
export async function exportVersion({ slug, files }: VersionView, root: string): Promise<Exported> {
  const folder = join(root, 'docs', 'projects', Slug.parse(slug));
  await requireWritable(join(folder, MANIFEST));
  const earlier = await lastExport(folder);
  const exported: Exported = { folder, written: [], removed: [], kept: [] };

  for (const name of new Set([...Object.keys(files), ...Object.keys(earlier)])) {
    const path = join(folder, DocumentPath.parse(name));
    const [text, onDisk] = [files[name], await textAt(path)];
    if (onDisk === undefined ? text === undefined : text !== undefined && hashOf(onDisk) === hashOf(text)) continue;

    if (onDisk !== undefined && hashOf(onDisk) !== earlier[name]) {
      exported.kept.push(name);
      const isNewer = text !== undefined && hashOf(text) !== earlier[name];
      if (isNewer) await write(`${path}.new`, text);
      note(`Kept your edited ${path}${isNewer ? `; the new version is ${path}.new` : ''}`);
    } else if (text === undefined) {
      await rm(path);
      exported.removed.push(name);
    } else {
      await write(path, text);
      exported.written.push(name);
    }
  }
  const hashes = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, hashOf(text)]));
  await write(join(folder, MANIFEST), `${JSON.stringify({ format: FORMAT, files: hashes }, null, 2)}\n`);
  note(`Wrote ${count(exported.written.length, 'file')} to ${folder}`);
  return exported;
}
