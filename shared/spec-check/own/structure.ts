import { ID_PREFIXES, normaliseId, prefixOf, SECTION_TITLES } from '../../contracts/spec.ts';
import type { SpecFiles } from '../finding.ts';
import { type Line, linesOf } from '../lines.ts';
import { belongsTo, fieldNamed, isNested, type OpenField, REFERENCE_FIELDS, type Row } from './fields.ts';
import { idsInside, idsNamed, type Named } from './mentions.ts';

export type Mention = Named & { file: string; line: number; within: string };

export type Item = {
  id: string;
  file: string;
  line: number;
  /** The text under each label or sub-heading, by its name in lower case. */
  fields: Map<string, string>;
};

export type Structure = { items: Item[]; mentions: Mention[] };

const HEADING = /^ {0,3}(#{1,6}) *(.*)$/;
const BULLET = /^ *(?:[-*+•]|\d+[.)]) +/;
/** A tick, an emoji or a strike, by which people mark an item's progress. */
const MARKS = '(?:\\[[ x]\\]|[\\p{So}~ ]|\\uFE0F|\\u200D){0,12}';
const OPENS_WITH_ID = new RegExp(`^${MARKS}((?:${ID_PREFIXES.join('|')})-\\d{1,6})(?!\\w)`, 'iu');
/** "- **FR-009** Export" and "- [ ] T-005: Docs" add an item, where "- FR-009 is postponed" speaks of one. */
const SETS_ID_APART = /^(?:\[[ x]\]|\*\*|__|[a-z]+-\d+[:：])/i;
const STRUCK_OUT = /(?<!\\)~~[^~]+~~/g;

type Home = { headings: string[]; bullets: string[] };

/** Where each kind of item is defined. Anywhere else, its ID is a reference. */
const HOMES: [RegExp, Home][] = [
  [/^requirements\.md$/, { headings: ['FR', 'NFR', 'US'], bullets: ['ASM', 'Q', 'CON', 'US', 'FR', 'NFR'] }],
  [/^architecture\.md$/, { headings: ['CMP'], bullets: ['TECH', 'SRC'] }],
  [/^adrs\/[^/]+\.md$/, { headings: ['ADR'], bullets: [] }],
  [/^tasks\.md$/, { headings: ['T', 'RISK'], bullets: ['RISK'] }],
  [/^traceability\.md$/, { headings: [], bullets: [] }],
];

function withoutEmphasis(text: string): string {
  return text.replace(/(?<!\\)\*+|__/g, '').trim();
}

function openingId(text: string): string {
  return normaliseId(withoutEmphasis(text).match(OPENS_WITH_ID)?.[1] ?? '');
}

/** Reads one file line by line, keeping track of the item and the field that each line belongs to. */
class Reader {
  readonly #structure: Structure;
  readonly #file: string;
  readonly #defines: Home;
  #headed = new Set<string>();
  #item: Item | undefined;
  #itemDepth = 0;
  #field: OpenField | undefined;
  #section = '';

  constructor(structure: Structure, file: string, defines: Home) {
    this.#structure = structure;
    this.#file = file;
    this.#defines = defines;
  }

  read(lines: Line[]): void {
    this.#headed = new Set(lines.map(({ text }) => openingId(text.match(HEADING)?.[2] ?? '')));
    for (const [index, { text, number }] of lines.entries()) {
      const [, hashes, title = ''] = text.match(HEADING) ?? [];
      if (hashes) this.#readHeading(hashes.length, withoutEmphasis(title), number);
      else if (text.trim()) this.#readRow(text, number, !lines[index - 1]?.text.trim());
    }
  }

  #readHeading(depth: number, title: string, line: number): void {
    if (this.#defines.headings.includes(prefixOf(openingId(title)))) {
      this.#define(title, depth, line);
      return;
    }
    const isInItem = this.#item && (depth > this.#itemDepth || prefixOf(this.#item.id) === 'ADR');
    if (isInItem && this.#openField(title, { isBullet: false }, line)) return;
    this.#leave(depth, title);
    // The document's title is the product's name, such as "US-101 Traffic Alerts".
    if (depth > 1) this.#take(title, line);
  }

  #readRow(raw: string, line: number, followsBlank: boolean): void {
    const marked = raw.replace(BULLET, '');
    const row: Row = {
      text: withoutEmphasis(marked).replace(STRUCK_OUT, '').trim(),
      indent: raw.search(/\S/),
      isBullet: marked !== raw,
      isBoldLabel: /^[-*+ ]*\*\*[^*]+:\*\*/.test(raw),
      followsBlank,
    };
    if (this.#addsItem(row, marked)) {
      this.#define(withoutEmphasis(marked), 0, line);
      return;
    }
    const nested = this.#field !== undefined && isNested(row, this.#field);
    if (this.#item && !nested && this.#openField(row.text, row, line)) return;

    const field = this.#field && belongsTo(row, this.#field) ? this.#field : undefined;
    if (!field && !nested) this.#field = undefined;
    this.#take(row.text, line, field);
  }

  #addsItem(row: Row, marked: string): boolean {
    if (!row.isBullet || row.indent > 1 || this.#section !== '') return false;
    const id = openingId(marked);
    const { headings, bullets } = this.#defines;
    const isUnderHeadedItem = this.#item !== undefined && this.#itemDepth > 0;
    if (!isUnderHeadedItem && bullets.includes(prefixOf(id))) return true;

    // A checklist of items that have headings only refers to them, and so does a list of references.
    const isListed = this.#field && REFERENCE_FIELDS.includes(this.#field.name) && belongsTo(row, this.#field);
    return headings.includes(prefixOf(id)) && SETS_ID_APART.test(marked) && !this.#headed.has(id) && !isListed;
  }

  #define(text: string, depth: number, line: number): void {
    this.#item = { id: openingId(text), file: this.#file, line, fields: new Map() };
    this.#structure.items.push(this.#item);
    this.#itemDepth = depth;
    this.#field = undefined;
    this.#take(text.replace(OPENS_WITH_ID, ''), line);
  }

  #openField(text: string, { indent, isBullet }: Pick<OpenField, 'indent' | 'isBullet'>, line: number): boolean {
    const [label = '', ...rest] = text.split(/[:：]/);
    const name = fieldNamed(label);
    if (!name) return false;
    const value = rest.join(':').trim();
    this.#field = { name, indent, isBullet, hasValue: value !== '' };
    this.#take(value, line, this.#field);
    return true;
  }

  #leave(depth: number, title: string): void {
    this.#field = undefined;
    if (this.#itemDepth > 0 && depth > this.#itemDepth) return;
    this.#item = undefined;
    this.#section =
      Object.entries(SECTION_TITLES).find(([, known]) => known.toLowerCase() === title.toLowerCase())?.[0] ?? '';
  }

  #take(text: string, line: number, field?: OpenField): void {
    if (field) this.#item?.fields.set(field.name, `${this.#item.fields.get(field.name) ?? ''}\n${text}`);
    const references = REFERENCE_FIELDS.find((name) => name === field?.name);
    const place = { file: this.#file, line, within: this.#item?.id ?? this.#section };
    for (const named of idsNamed(text, references)) this.#structure.mentions.push({ ...named, ...place });
  }
}

/** The items of one of our spec folders and every mention of an ID, as rendered or after edits by hand. */
export function readStructure(files: SpecFiles): Structure {
  const structure: Structure = { items: [], mentions: [] };
  for (const [path, { name, text }] of files) {
    const defines = HOMES.find(([pattern]) => pattern.test(path))?.[1];
    if (!defines) continue;
    new Reader(structure, name, defines).read(linesOf(text));
  }
  const defined = structure.items.map(({ id }) => id);
  const implied = structure.mentions.flatMap((mention) =>
    idsInside(mention, defined).map((id) => ({ ...mention, id })),
  );
  return { items: structure.items, mentions: [...structure.mentions, ...implied] };
}
