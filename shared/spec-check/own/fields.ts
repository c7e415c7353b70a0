import { ID_PREFIXES } from '../../contracts/spec.ts';

/** The labelled fields of an item, and which of the lines below a label belong to it. */

export const REFERENCE_FIELDS = ['stories', 'requirements', 'depends on', 'components', 'supersedes', 'sources'];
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

/** A label that is a heading has no indent, and holds everything down to the next heading. */
export type OpenField = { name: string; indent?: number; isBullet: boolean; hasValue: boolean };

/** `text` is without its bullet or emphasis. */
export type Row = { text: string; indent: number; isBullet: boolean; isBoldLabel: boolean; followsBlank: boolean };

const OPENS_WITH_REFERENCE = new RegExp(`^\\W*(?:${ID_PREFIXES.join('|')})-?\\d`, 'i');
const OTHER_LABEL = /^\p{L}+(?: \p{L}+){0,2}[:：]/u;
const CRITERION = /\b(?:shall|must)\b|^(?:given|when|while|then|if|scenario)\b/i;
const PLACEHOLDER = /^\W*(?:(?:tbd|tbc|fixme)\b|to ?do\s*(?:[:：\])]|[-–—] )|(?:to ?do|none|n\/a)\W*$)/i;

export function fieldNamed(label: string): string | undefined {
  const name = label.toLowerCase().replace(/\s+/g, ' ').trim();
  const field = Object.hasOwn(SYNONYMS, name) ? SYNONYMS[name] : name;
  return field && FIELDS.has(field) ? field : undefined;
}

export function isNested(row: Row, { indent }: OpenField): boolean {
  return indent === undefined || row.indent > indent + 1;
}

/** "- Blocks: T-004" below "Depends on" is a remark of the user's own, and no dependency. */
function continuesReferences(row: Row, field: OpenField): boolean {
  if (isNested(row, field)) return !OTHER_LABEL.test(row.text);
  const isWrapped = !row.isBullet && !row.followsBlank;
  return OPENS_WITH_REFERENCE.test(row.text) && (isWrapped || !field.hasValue);
}

function continuesText(row: Row, field: OpenField): boolean {
  if (isNested(row, field)) return true;
  if (row.isBoldLabel) return false;
  if (field.name !== 'acceptance criteria') return !field.isBullet || !row.isBullet || !field.hasValue;
  if (CRITERION.test(row.text)) return true;
  // People leave a list of criteria unindented, but prose after the list is a remark.
  return !OTHER_LABEL.test(row.text) && (row.isBullet || !field.isBullet);
}

export function belongsTo(row: Row, field: OpenField): boolean {
  return REFERENCE_FIELDS.includes(field.name) ? continuesReferences(row, field) : continuesText(row, field);
}

/** Whether a field holds more than a promise to write it. */
export function hasSubstance(text: string): boolean {
  return text.split('\n').some((line) => /[\p{L}\p{N}]/u.test(line) && !PLACEHOLDER.test(line));
}
