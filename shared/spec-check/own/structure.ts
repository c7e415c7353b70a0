import { ID_PREFIXES, normaliseId, prefixOf, SECTION_TITLES } from '../../contracts/spec.ts';
import type { SpecFiles } from '../finding.ts';
import { linesOf } from '../lines.ts';

export type Mention = { id: string; file: string; line: number; field?: string; within: string };

export type Item = {
  id: string;
  file: string;
  line: number;
  /** The text under each label or sub-heading, by its name in lower case. */
  fields: Map<string, string>;
};

export type Structure = { items: Item[]; mentions: Mention[] };

const ID = `(?:${ID_PREFIXES.join('|')})-\\d{1,6}`;
const ANY_ID = new RegExp(`(?<![\\w-])${ID}(?!\\w)`, 'gi');
const HEADING = /^ {0,3}(#{1,6}) *(.*)$/;
const OPENS_WITH_ID = new RegExp(`^(?:\\[[ x]\\] *)?(${ID})(?!\\w)`, 'i');
const BULLET = /^ *(?:[-*+•]|\d+[.)]) +/;

const REFERENCE_FIELDS = ['stories', 'requirements', 'depends on', 'components', 'supersedes', 'sources'];
export const ADR_PARTS = ['context', 'decision', 'rationale', 'consequences', 'alternatives'];
const OTHER_FIELDS = [
  'priority',
  'measure',
  'acceptance criteria',
  'interfaces',
  'status',
  'estimate',
  'done when',
  'severity',
  'probability',
  'impact',
  'mitigation',
];
const FIELDS = new Set([...REFERENCE_FIELDS, ...ADR_PARTS, ...OTHER_FIELDS]);
const SYNONYMS: Record<string, string> = {
  criteria: 'acceptance criteria',
  'acceptance criterion': 'acceptance criteria',
  requirement: 'requirements',
  component: 'components',
  story: 'stories',
  dependencies: 'depends on',
  'alternatives considered': 'alternatives',
};

/** Where each kind of item is defined. Anywhere else, its ID is a reference. */
const HOMES: [RegExp, { headings: string[]; bullets: string[] }][] = [
  [/^requirements\.md$/, { headings: ['FR', 'NFR', 'US'], bullets: ['ASM', 'Q', 'CON', 'US', 'FR', 'NFR'] }],
  [/^architecture\.md$/, { headings: ['CMP'], bullets: ['TECH', 'SRC'] }],
  [/^adrs\/[^/]+\.md$/, { headings: ['ADR'], bullets: [] }],
  [/^tasks\.md$/, { headings: ['T', 'RISK'], bullets: ['RISK'] }],
  [/^traceability\.md$/, { headings: [], bullets: [] }],
];

export function fieldNamed(label: string): string | undefined {
  const name = label.toLowerCase().replace(/\s+/g, ' ').trim();
  const field = Object.hasOwn(SYNONYMS, name) ? SYNONYMS[name] : name;
  return field && FIELDS.has(field) ? field : undefined;
}

/** Reads one file line by line, keeping track of the item and the field that each line belongs to. */
class Reader {
  readonly #structure: Structure;
  readonly #file: string;
  readonly #defines: (typeof HOMES)[number][1];
  #item: Item | undefined;
  #itemDepth = 0;
  #field: { name: string; indent: number } | undefined;
  #section = '';

  constructor(structure: Structure, file: string, defines: (typeof HOMES)[number][1]) {
    this.#structure = structure;
    this.#file = file;
    this.#defines = defines;
  }

  read(raw: string, line: number): void {
    const [, hashes, headingText] = raw.match(HEADING) ?? [];
    const text = (headingText ?? raw.replace(BULLET, '')).replace(/(?<!\\)\*+|__/g, '').trim();
    const id = normaliseId(text.match(OPENS_WITH_ID)?.[1] ?? '');
    const indent = raw.search(/\S/);
    const isTopBullet = BULLET.test(raw) && indent < 2 && !(this.#item && this.#itemDepth > 0) && this.#section === '';

    if ((hashes ? this.#defines.headings : isTopBullet ? this.#defines.bullets : []).includes(prefixOf(id))) {
      this.#item = { id, file: this.#file, line, fields: new Map() };
      this.#structure.items.push(this.#item);
      [this.#itemDepth, this.#field] = [hashes?.length ?? 0, undefined];
      this.#mention(text.replace(OPENS_WITH_ID, ''), line);
      return;
    }

    const [label = '', ...rest] = text.split(/[:：]/);
    const isNested =
      !hashes && this.#field !== undefined && (indent > this.#field.indent + 1 || this.#field.indent < 0);
    const isSameLevel = hashes && hashes.length <= this.#itemDepth && prefixOf(this.#item?.id ?? '') !== 'ADR';
    const name = isNested || isSameLevel || !this.#item ? undefined : fieldNamed(label);
    if (name) this.#field = { name, indent: hashes ? -1 : indent };
    else if (hashes) this.#leave(hashes.length, text);
    else if (!isNested && /^[-*+ ]*\*\*[^*]+:\*\*/.test(raw)) this.#field = undefined;

    // The title is the product's name, such as "US-101 Traffic Alerts".
    if (hashes === '#' && !name) return;

    const value = name ? rest.join(':') : text;
    if (this.#field)
      this.#item?.fields.set(this.#field.name, `${this.#item.fields.get(this.#field.name) ?? ''} ${value}`);
    this.#mention(value, line);
  }

  #leave(depth: number, title: string): void {
    this.#field = undefined;
    if (this.#itemDepth > 0 && depth > this.#itemDepth) return;
    this.#item = undefined;
    this.#section =
      Object.entries(SECTION_TITLES).find(([, known]) => known.toLowerCase() === title.toLowerCase())?.[0] ?? '';
  }

  #mention(text: string, line: number): void {
    const field = REFERENCE_FIELDS.find((name) => name === this.#field?.name);
    const prose = text.replace(/\]\([^()\s]*\)|`[^`]*`/g, (span) => (field && span.startsWith('`') ? span : ' '));
    for (const [written] of prose.matchAll(ANY_ID)) {
      // In prose, only an ID written in full is taken for one: "Q-1" may be a quarter.
      if (!field && written !== normaliseId(written)) continue;
      this.#structure.mentions.push({
        id: normaliseId(written),
        file: this.#file,
        line,
        field,
        within: this.#item?.id ?? this.#section,
      });
    }
  }
}

/** The items of one of our spec folders and every mention of an ID, as rendered or after edits by hand. */
export function readStructure(files: SpecFiles): Structure {
  const structure: Structure = { items: [], mentions: [] };
  for (const [path, { name, text }] of files) {
    const defines = HOMES.find(([pattern]) => pattern.test(path))?.[1];
    if (!defines) continue;
    const reader = new Reader(structure, name, defines);
    for (const { text: line, number } of linesOf(text)) if (line.trim()) reader.read(line, number);
  }
  return structure;
}
