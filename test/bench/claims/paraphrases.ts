import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Case } from './edits.ts';

/**
 * In a block, "-" starts a faithful sentence, "=" one that is marked as arithmetic, and other lines are the passage.
 * Passages and sentences are model-written, and their facts are invented.
 */
function casesOf(block: string): Case[] {
  const { sentences = [], passage = [] } = Object.groupBy(block.split('\n'), (line) =>
    /^[-=] /.test(line) ? 'sentences' : 'passage',
  );
  const passages = [passage.join('\n')];
  return sentences.map((line) => ({ sentence: line.slice(2), passages, calculated: line.startsWith('=') }));
}

/** The batches of free paraphrases, by name. */
export function readParaphrases(): [string, Case[]][] {
  const paths = globSync(join(import.meta.dirname, 'paraphrases/*.txt')).sort();
  return paths.map((path) => [basename(path, '.txt'), readFileSync(path, 'utf8').split('\n\n').flatMap(casesOf)]);
}
