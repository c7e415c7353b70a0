import { readFileSync } from 'node:fs';
import type { Route } from '../../../shared/routing/route.ts';

export type Prompt = { text: string; label: Route };

const HEADING = /^\[(research|spec|ask|none)\]$/;

/** One prompt a line, under a heading such as `[spec]`. Lines before the first heading describe the file. */
export function readPrompts(name: 'tuning' | 'held-out'): Prompt[] {
  const lines = readFileSync(new URL(`./${name}.txt`, import.meta.url), 'utf8').split(/\r?\n/);
  const prompts: Prompt[] = [];
  let label: Route | undefined;
  for (const line of lines) {
    const heading = HEADING.exec(line);
    if (heading) label = heading[1] as Route;
    else if (label && line !== '') prompts.push({ text: line, label });
  }
  return prompts;
}
