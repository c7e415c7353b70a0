import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import type { Changes } from '../contracts/jobs.ts';
import { LIMITS } from '../contracts/limits.ts';

export const FILE_MODE = '100644';
export const EXECUTABLE_MODE = '100755';
export const LINK_MODE = '120000';

export type File = { mode: string; content: Buffer };
export type Tree = Map<string, File>;

const Index = z.array(z.tuple([z.string(), z.string(), z.int()]));

/** A commit's files as one object: a line of JSON that lists them, then their contents. Lambda has no git or tar. */
export function packTree(tree: Tree): Buffer {
  const index = [...tree].map(([path, { mode, content }]) => [path, mode, content.length]);
  const contents = [...tree.values()].map(({ content }) => content);
  return gzipSync(Buffer.concat([Buffer.from(`${JSON.stringify(index)}\n`), ...contents]), { level: 1 });
}

export function unpackTree(packed: Uint8Array): Tree {
  const bytes = gunzipSync(packed, { maxOutputLength: 2 * LIMITS.repositoryBytes });
  let offset = bytes.indexOf('\n') + 1;
  const tree: Tree = new Map();
  for (const [path, mode, length] of Index.parse(JSON.parse(bytes.subarray(0, offset).toString()))) {
    tree.set(path, { mode, content: bytes.subarray(offset, offset + length) });
    offset += length;
  }
  return tree;
}

export function withChanges(tree: Tree, changes: Changes): Tree {
  const changed = new Map(tree);
  for (const [path, change] of Object.entries(changes)) {
    if (change) changed.set(path, { mode: change.mode, content: Buffer.from(change.content, 'base64') });
    else changed.delete(path);
  }
  return changed;
}
