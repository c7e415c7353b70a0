import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A real sentence, the passage that it stands in, and the other passages of its document. */
export type Sample = { sentence: string; passage: string; document: readonly string[] };

type Block = { text: string; isCode: boolean };

const PACKAGES = join(import.meta.dirname, '../../../node_modules');
// Change logs are read too, because README files hold few dates.
const DOCUMENTS = ['aws-cdk-lib/*/README.md', '*/{README,readme,Readme,CHANGELOG,HISTORY,History}.md'];
const PASSAGE_LENGTH = 1500;
const SENTENCE_LENGTH = { least: 15, most: 400 };

function plainText(markdown: string): string {
  return markdown
    .replace(/!\[[^\]]*\]\([^)]*\)/g, '')
    .replace(/\[([^[\]]*)\]\((https?:[^)\s]*)[^)]*\)/g, '$1 ($2)')
    .replace(/\[([^[\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, '$1')
    .replace(/<(https?:[^>]*)>/g, '$1')
    .replace(/<\/?[a-z!][^<>]*>/g, '')
    .replace(/^\s*(?:#+|>|[-*+]|\d+\.) +/gm, '')
    .replace(/\*\*/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

function blocksOf(markdown: string): Block[] {
  return markdown.split(/^ *```.*$/m).flatMap((part, index): Block[] => {
    if (index % 2 === 1) return [{ text: part.trim(), isCode: true }];
    const paragraphs = part.split(/\n\s*\n|\n(?= *(?:[-*+|]|\d+\.) )/);
    return paragraphs.map((paragraph) => ({ text: plainText(paragraph), isCode: false }));
  });
}

function groupIntoPassages(blocks: readonly Block[]): Block[][] {
  const passages: Block[][] = [];
  let length = Number.POSITIVE_INFINITY;
  for (const block of blocks.filter(({ text }) => text !== '' && text.length <= PASSAGE_LENGTH)) {
    if (length + block.text.length > PASSAGE_LENGTH) {
      passages.push([]);
      length = 0;
    }
    passages.at(-1)?.push(block);
    length += block.text.length + 1;
  }
  return passages;
}

function sentencesOf({ text, isCode }: Block): string[] {
  const sentences = isCode ? [] : text.split(/(?<=[a-z)`]{2}[.!?]) (?=[A-Z])/);
  return sentences.filter(({ length }) => length >= SENTENCE_LENGTH.least && length <= SENTENCE_LENGTH.most);
}

function samplesOf(markdown: string): Sample[] {
  const groups = groupIntoPassages(blocksOf(markdown));
  const document = groups.map((blocks) => blocks.map(({ text }) => text).join('\n'));
  return groups.flatMap((blocks, index) => {
    const passage = document[index] ?? '';
    return blocks.flatMap(sentencesOf).map((sentence) => ({ sentence, passage, document }));
  });
}

/** Reads text that others wrote from the installed packages. A sentence that is repeated counts once. */
export function readCorpus(): { documents: number; samples: Sample[] } {
  const paths = globSync(DOCUMENTS, { cwd: PACKAGES }).sort();
  const samples = paths.flatMap((path) => samplesOf(readFileSync(join(PACKAGES, path), 'utf8')));
  const distinct = new Map(samples.map((sample) => [sample.sentence, sample]));
  return { documents: paths.length, samples: [...distinct.values()] };
}
