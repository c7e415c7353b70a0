import { readFile, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { InvalidInput } from '../shared/errors.ts';
import { refuseLargeTaskFile } from '../shared/task-file/parse.ts';

/** A mistyped file name must not be researched as a topic. "What is AGENTS.md" is still a question. */
function looksLikeFile(argument: string): boolean {
  return /\.(md|markdown|txt)$/i.test(argument) && (/[/\\]/.test(argument) || argument.split(' ').length <= 2);
}

/** Reads the argument as a file if it names one. Otherwise it is the user's own words. */
export async function readIfFile<T>(
  path: string,
  parse: (bytes: Buffer) => T,
): Promise<(T & { path: string; bytes: Buffer }) | undefined> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) {
    if (looksLikeFile(path)) throw new InvalidInput(`There is no task file at ${path}.`);
    return undefined;
  }
  try {
    refuseLargeTaskFile(stats.size);
    const bytes = await readFile(path);
    return { ...parse(bytes), path, bytes };
  } catch (error) {
    throw error instanceof InvalidInput ? new InvalidInput(`${path}: ${error.message}`) : error;
  }
}

export function besideFile(file: string, paths: string[] = []): string[] {
  return paths.map((path) => (isAbsolute(path) ? path : join(dirname(file), path)));
}
