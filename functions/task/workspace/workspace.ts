import { isUtf8 } from 'node:buffer';
import type { Changes } from '../../../shared/contracts/jobs.ts';
import { LIMITS, megabytes } from '../../../shared/contracts/limits.ts';
import { FILE_MODE, LINK_MODE, type Tree, withChanges } from '../../../shared/repositories/snapshot.ts';
import { isContainedPath } from '../../../shared/storage/layout.ts';

/** A tool call that cannot be carried out. The message goes back to the model. */
export class ToolError extends Error {}

/** Says why a role may not write a path, or undefined if it may. */
export type WritePolicy = (path: string, action?: 'delete') => string | undefined;

export function textOf(tree: Tree, path: string): string | undefined {
  const content = tree.get(path)?.content;
  return content && isUtf8(content) && !content.includes(0) ? content.toString() : undefined;
}

/** A snapshot with a role's changes over it, held in memory. Nothing here touches a disk or runs anything. */
export class Workspace {
  readonly changes: Changes;
  readonly files: Tree;
  readonly #base: Tree;
  readonly #refusal: WritePolicy;

  constructor(base: Tree, changes: Changes, refusal: WritePolicy) {
    this.#base = base;
    this.changes = { ...changes };
    this.files = withChanges(base, changes);
    this.#refusal = refusal;
  }

  read(path: string): string {
    const text = textOf(this.files, path);
    if (text === undefined)
      throw new ToolError(this.files.has(path) ? `${path} is not a text file.` : `There is no file ${path}.`);
    return text;
  }

  write(path: string, text: string): void {
    this.#requireWritable(path);
    // Such a file would count as binary, which a reviewer is not shown.
    if (text.includes('\0')) throw new ToolError('A file cannot hold a NUL character. Write an escape for it.');
    const existing = this.files.get(path);
    if (existing?.mode === LINK_MODE) throw new ToolError(`${path} is a symbolic link.`);
    if (!existing && this.#clashes(path)) throw new ToolError(`${path} clashes with an existing file or folder.`);

    const file = { mode: existing?.mode ?? FILE_MODE, content: Buffer.from(text) };
    const changedBytes = Object.values(this.changes).reduce(
      (sum, change) => sum + (change?.content.length ?? 0),
      file.content.length,
    );
    if (changedBytes > LIMITS.changeBytes)
      throw new ToolError(`A change may be ${megabytes(LIMITS.changeBytes)} at most.`);

    this.files.set(path, file);
    if (this.#base.get(path)?.content.equals(file.content)) delete this.changes[path];
    else this.changes[path] = { mode: file.mode, content: file.content.toString('base64') };
  }

  delete(path: string): void {
    this.#requireWritable(path, 'delete');
    if (!this.files.delete(path)) throw new ToolError(`There is no file ${path}.`);
    if (this.#base.has(path)) this.changes[path] = null;
    else delete this.changes[path];
  }

  #requireWritable(path: string, action?: 'delete'): void {
    const isGitsOwn = /(^|\/)(\.git[ .]*|git~1)(\/|$)/i.test(path);
    const isUnusable = !isContainedPath(path) || isGitsOwn || path.length > 300 || path === '__proto__';
    const refusal = isUnusable ? 'it is not a path inside the repository' : this.#refusal(path, action);
    if (refusal) throw new ToolError(`You may not change ${path}: ${refusal}.`);
  }

  #clashes(path: string): boolean {
    return this.files.keys().some((other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`));
  }
}
