import type { Passage, Source, Span } from '../contracts/evidence.ts';
import { shorten } from '../text.ts';
import type { Block } from './extract/blocks.ts';

/** A passage closes at the first break after this length, and never grows past `LONGEST_PASSAGE`. */
const TARGET_LENGTH = 600;
export const LONGEST_PASSAGE = 1_500;
const LONGEST_PIECE = 900;
export const LOCATION_SEPARATOR = ' › ';

const PROSE_BREAKS = [/[.!?؟]["”')\]]* |[。！？]/g, / /g];
const CODE_BREAKS = [/\n\n/g, /\n/g];

/** Cuts long text at the last good break that fits: a sentence or a blank line, else a word or a line. */
function cut(text: string, breaks: RegExp[]): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > LONGEST_PIECE) {
    const window = text.slice(start, start + LONGEST_PIECE);
    const ends = breaks
      .map((pattern) => [...window.matchAll(pattern)].at(-1))
      .map((last) => last && last.index + last[0].length);
    const splitsPair = /[\ud800-\udbff]$/.test(window);
    const length = ends.find((end) => end && end > LONGEST_PIECE / 4) ?? LONGEST_PIECE - Number(splitsPair);
    pieces.push(window.slice(0, length));
    start += length;
  }
  return [...pieces, text.slice(start)].map((piece) => piece.trimEnd()).filter(Boolean);
}

function piecesOf(block: { kind: 'prose' | 'code'; text: string }): string[] {
  if (block.kind === 'prose') return cut(block.text, PROSE_BREAKS);
  return cut(block.text, CODE_BREAKS).map((code) => `\`\`\`\n${code}\n\`\`\``);
}

/** Lays blocks out as a snapshot's text, and marks the passages in it. No passage crosses a heading or a page. */
export function layOut(blocks: Block[]): { text: string; spans: Span[] } {
  const lines: string[] = [];
  const spans: Span[] = [];
  let offset = 0;
  let headings: { level: number; text: string }[] = [];
  let location = '';
  let open: Span | undefined;

  function write(piece: string): void {
    lines.push(piece);
    offset += piece.length + 2;
  }

  for (const block of blocks) {
    if (block.kind === 'heading' || block.kind === 'page') {
      if (block.kind === 'heading') headings = [...headings.filter(({ level }) => level < block.level), block];
      const path = headings.slice(-3).map(({ text }) => shorten(text, 100));
      location = block.kind === 'page' ? `p. ${block.number}` : path.join(LOCATION_SEPARATOR);
      write(block.kind === 'page' ? `[Page ${block.number}]` : `${'#'.repeat(block.level)} ${block.text}`);
      open = undefined;
      continue;
    }
    for (const piece of piecesOf(block)) {
      const end = offset + piece.length;
      // An example or a list belongs with the sentence that introduces it.
      const continues = block.kind === 'code' || piece.startsWith('- ');
      if (open && end - open.start <= LONGEST_PASSAGE && (continues || open.end - open.start < TARGET_LENGTH)) {
        open.end = end;
      } else {
        // Figures mean nothing without their columns, so a passage that starts inside a table repeats its header.
        const start = offset;
        if (block.header) write(block.header);
        open = { start, end: offset + piece.length, location };
        spans.push(open);
      }
      write(piece);
    }
  }
  return { text: `${lines.join('\n\n')}\n`.toWellFormed(), spans };
}

/** A passage's parts: prose at the even places, and the contents of its code blocks at the odd ones. */
export function splitAtCode(text: string): string[] {
  return text.split(/^```\n([\s\S]*?)\n```$/m);
}

export function passagesOf({ snapshot, spans }: Source, text: string): Passage[] {
  return spans.map((span) => ({
    ...span,
    id: `${snapshot.sha256.slice(0, 12)}:${span.start}`,
    text: text.slice(span.start, span.end),
    snapshot,
  }));
}

/** Source by source, each in its own order, which is how people and models read best. */
export function inReadingOrder(passages: Passage[]): Passage[] {
  const bySource = Map.groupBy(passages, ({ snapshot }) => snapshot.sha256);
  return [...bySource.values()].flatMap((group) => group.toSorted((left, right) => left.start - right.start));
}
