import { access, constants, mkdir, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { Conflict, InvalidInput, messageOf } from '../shared/errors.ts';
import { ExitCode } from './exit.ts';

export type Output = { json?: boolean };

export function print(result: string | Uint8Array): void {
  process.stdout.write(result);
}

export function printJson(value: unknown): void {
  print(`${JSON.stringify(value, null, 2)}\n`);
}

/** A command's result, as JSON or as text. */
export function answer({ json }: Output, value: unknown, text: string | Uint8Array): number {
  if (json) printJson(value);
  else print(text);
  return ExitCode.success;
}

/** Progress and notes go to stderr. They can quote a page or a model, which must not steer the terminal. */
export function note(text: string): void {
  process.stderr.write(`${stripVTControlCharacters(text)}\n`);
}

export function table(rows: string[][]): string {
  const widths =
    rows[0]?.map((_, column) => rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0)) ?? [];
  const padded = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)));
  return padded.map((row) => `${row.join('  ').trimEnd()}\n`).join('');
}

/** Checked before a run starts, so that nothing is paid for that cannot be saved. */
export async function requireWritable(path: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    const existing = await stat(path).catch(() => undefined);
    if (existing?.isDirectory()) throw new Error('it is a folder');
    await access(existing ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw new InvalidInput(`${path} cannot be written: ${messageOf(error)}`);
  }
}

export async function save(path: string, body: string | Uint8Array): Promise<void> {
  await requireWritable(path);
  await writeFile(path, body);
  note(`Saved ${path}`);
}

export async function writeNew(path: string, text: string): Promise<void> {
  await requireWritable(path);
  await writeFile(path, text, { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EEXIST' ? new Conflict(`${path} already exists. Name another file.`) : error;
  });
}

export function minuteOf(time: string): string {
  return time.slice(0, 16).replace('T', ' ');
}
