import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { EXECUTABLE_MODE, LINK_MODE, type Tree } from '../../shared/repositories/snapshot.ts';
import { isContainedPath } from '../../shared/storage/layout.ts';

function foldersOf(tree: Tree): Set<string> {
  const folders = new Set<string>();
  for (const path of tree.keys()) {
    for (let folder = dirname(path); folder !== '.' && !folders.has(folder); folder = dirname(folder))
      folders.add(folder);
  }
  return folders;
}

/** Folders are made first and nothing may exist already, so no file can be written through a link. */
export function writeTree(root: string, tree: Tree): void {
  const unsafe = [...tree.keys()].find((path) => !isContainedPath(path));
  if (unsafe !== undefined) throw new Error(`The path ${JSON.stringify(unsafe)} is outside the repository.`);
  for (const folder of ['.', ...foldersOf(tree)]) mkdirSync(join(root, folder), { recursive: true });
  for (const [path, { mode, content }] of tree) {
    if (mode === LINK_MODE) symlinkSync(content, join(root, path));
    else writeFileSync(join(root, path), content, { flag: 'wx', mode: mode === EXECUTABLE_MODE ? 0o755 : 0o644 });
  }
}

/** What is in the workspace that was not in the tree, without following any link. */
export function addedPaths(root: string, tree: Tree, folders = foldersOf(tree), folder = '.'): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && folders.has(path)) return addedPaths(root, tree, folders, path);
    return tree.has(path) ? [] : [path];
  });
}
