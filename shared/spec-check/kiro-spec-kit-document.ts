import type { Finding, SpecFiles } from './finding.ts';
import { type Line, linesOf } from './lines.ts';

/** A heading, list item, table row or paragraph, with wrapped lines joined and markers and emphasis removed. */
export type Block = {
  kind: 'heading' | 'item' | 'row' | 'text';
  line: number;
  text: string;
  /** A heading's level, or the indentation of anything else. */
  depth: number;
  ordinal?: string;
  checkbox?: boolean;
};
export type Document = { name: string; lines: Line[]; blocks: Block[] };
export type Section = { head: Block; body: Block[] };

export const ACCEPTANCE_LABEL =
  /^[^\p{L}]*(?:acceptance(?: criteri| scenario| test|:|$)|受け?入れ?(?:基準|条件)|验收标准)/iu;

const RECAP_TOPIC = 'traceability|coverage|clarifications|assumptions|edge cases|dependencies|priorit(?:y|ies)|notes';
/** The heading of a part that goes over IDs defined elsewhere. It must match whole: "Notes app" is a title. */
export const RECAP = new RegExp(
  String.raw`^[^\p{L}]*(?:requirements? )?(?:${RECAP_TOPIC})(?: matrix| summary| table)?:?$`,
  'iu',
);

const BOLD_HEADING_LEVEL = 7;
const HEADING = /^(#{1,6})(?: |(?=\p{L}))/u;
const BOLD_LINE = /^(\*\*|__)[^*_]+\1:?$/;
const ITEM = /^(?:[-*+] |[•◦▪‣●–] ?|(\d+)[.)] |(?=\[[ x]\] ))(\[[ x~/-]?\](?:\\?\*)?(?!\())?/i;
const RULE = /^(?:[-=_*] ?){3,}$/;
const EMPHASIS = /[*`]|~~|(?<![\p{L}\d])_+|(?<!_)_+(?![\p{L}\d_])/gu;
/** People put "Label: value" lines directly under one another, so these do not continue the line above. */
const LABELLED = /^(?:[\p{L}][\p{L}\d /-]{0,30}:|acceptance\b|\d+\.\d+\.? (?:when|if|while|where|the)\b)/iu;

export function finding(severity: Finding['severity'], document: Document, line: number, message: string): Finding {
  return { severity, file: document.name, line, message };
}

/** Reads a file, or says why not. Later files are written from the first, so only that one is an error to lack. */
export function open(files: SpecFiles, key: string, severity: Finding['severity']): [Document | undefined, Finding[]] {
  const file = files.get(key);
  if (!file) return [undefined, [{ severity, file: key, line: 1, message: `${key} is missing. Write it.` }]];

  const lines = linesOf(file.text);
  const document = { name: file.name, lines, blocks: blocksOf(lines) };
  const isEmpty = document.blocks.length <= 1 && document.blocks.every((block) => block.kind === 'heading');
  if (isEmpty) return [undefined, [finding(severity, document, 1, `${file.name} has no content. Write it.`)]];
  return [document, []];
}

export function inReadingOrder(findings: Finding[]): Finding[] {
  const distinct = new Map(findings.map((each) => [`${each.file}:${each.line}:${each.message}`, each]));
  return [...distinct.values()].sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line);
}

export function plain(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\\(?=\p{P})/gu, '')
    .replace(EMPHASIS, '')
    .replace(/\s+/g, ' ')
    .trim();
}

function blocksOf(lines: Line[]): Block[] {
  const blocks: Block[] = [];
  let unfinished: Block | undefined;
  for (const line of lines) {
    const source = line.text.replace(/^[\s>]+/, '').replace(/\s+/g, ' ');
    if (source === '' || RULE.test(source)) {
      const isUnderlined = unfinished?.kind === 'text' && unfinished.line === line.number - 1 && /^[=-]/.test(source);
      if (unfinished && isUnderlined) Object.assign(unfinished, { kind: 'heading', depth: source[0] === '=' ? 1 : 2 });
      unfinished = undefined;
      continue;
    }
    const block = blockOf(line, source);
    if (unfinished && block.kind === 'text' && !LABELLED.test(block.text)) {
      unfinished.text += ` ${block.text}`;
      continue;
    }
    blocks.push(block);
    unfinished = block.kind === 'item' || block.kind === 'text' ? block : undefined;
  }
  return blocks;
}

function blockOf({ number: line, text }: Line, source: string): Block {
  const heading = HEADING.exec(source);
  if (heading) {
    return { kind: 'heading', line, depth: heading[0].trim().length, text: plain(source.slice(heading[0].length)) };
  }
  const depth = text.replaceAll('\t', '    ').search(/\S/);
  const item = ITEM.exec(source);
  if (item) {
    const content = plain(source.slice(item[0].length));
    return { kind: 'item', line, depth, text: content, ordinal: item[1], checkbox: item[2] !== undefined };
  }
  if (depth === 0 && BOLD_LINE.test(source)) {
    return { kind: 'heading', line, depth: BOLD_HEADING_LEVEL, text: plain(source) };
  }
  if (source.startsWith('|')) return { kind: 'row', line, depth, text: plain(source.slice(1)) };
  return { kind: 'text', line, depth, text: plain(source) };
}

/** Each head with what follows it. A heading ends the section of an item, or of a heading at least as deep. */
export function sectionsOf(blocks: Block[], isHead: (block: Block) => boolean): Section[] {
  const sections: Section[] = [];
  let current: Section | undefined;
  for (const block of blocks) {
    if (isHead(block)) {
      current = { head: block, body: [] };
      sections.push(current);
    } else if (current && ends(current.head, block)) {
      current = undefined;
    } else {
      current?.body.push(block);
    }
  }
  return sections;
}

function ends(head: Block, block: Block): boolean {
  if (block.kind !== 'heading') return false;
  // These belong to the section above even when their heading is no deeper than its own.
  if (ACCEPTANCE_LABEL.test(block.text) || /^(?:user story|objective|requirements?:|depends)/i.test(block.text)) {
    return false;
  }
  return head.kind !== 'heading' || block.depth <= head.depth;
}

export function blocksUnder(blocks: Block[], title: RegExp): Set<Block> {
  const sections = sectionsOf(blocks, (block) => block.kind === 'heading' && title.test(block.text));
  return new Set(sections.flatMap((section) => section.body));
}

/** The text of a section. An item's section holds only what is indented under it. */
export function statementOf({ head, body }: Section): Block[] {
  if (head.kind === 'heading') return [head, ...body];
  const end = body.findIndex((block) => block.depth <= head.depth && (head.kind !== 'text' || block.kind !== 'item'));
  return [head, ...(end < 0 ? body : body.slice(0, end))];
}
