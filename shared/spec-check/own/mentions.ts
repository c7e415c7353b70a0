import { ID_PREFIXES, normaliseId, prefixOf } from '../../contracts/spec.ts';

/** `field` is the reference field that lists it. `rangeFrom` is FR-001 for the FR-003 of "FR-001 to FR-003". */
export type Named = { id: string; field?: string; rangeFrom?: string };

const ANY_ID = new RegExp(`(?<!\\w|(?<!\\d)-)(?:${ID_PREFIXES.join('|')})-?\\d{1,6}(?!\\w)`, 'gi');
const RANGE_SIGN = /^ ?(?:to|through|thru|[-–—…]|\.{2,3}) ?$/i;

/** Only for these kinds is "T020" an ID: elsewhere "Q3" is a quarter. */
const KINDS_LISTED: Record<string, string[]> = {
  stories: ['US'],
  requirements: ['FR', 'NFR'],
  'depends on': ['T', 'CMP'],
  components: ['CMP'],
  supersedes: ['ADR'],
  sources: ['SRC'],
};

/** The IDs in a line's text, which is prose unless it stands in the given reference field. */
export function idsNamed(text: string, field?: string): Named[] {
  const visible = text.replace(/\]\([^()\s]*\)|`[^`]*`/g, (span) => (field && span.startsWith('`') ? span : ' '));
  const named: Named[] = [];
  let lastEnd = 0;
  for (const { 0: written, index } of visible.matchAll(ANY_ID)) {
    const id = normaliseId(written);
    const isListedKind = field !== undefined && KINDS_LISTED[field]?.includes(prefixOf(id));
    // A source's title stands beside its ID, and is prose.
    const isReference = isListedKind || (field !== undefined && field !== 'sources' && written.includes('-'));
    if (isReference) {
      const previous = named.at(-1)?.id ?? '';
      const endsRange = prefixOf(previous) === prefixOf(id) && RANGE_SIGN.test(visible.slice(lastEnd, index));
      named.push({ id, field, rangeFrom: endsRange ? previous : undefined });
    } else if (written === id) {
      // In prose, only an ID written in full is taken for one: "Q-1" may be a quarter.
      named.push({ id });
    }
    lastEnd = index + written.length;
  }
  return named;
}

function numberOf(id: string): number {
  return Number(id.split('-')[1]);
}

/** The defined IDs inside a range. A gap in it is no fault, as the ID of a removed item is never used again. */
export function idsInside({ id: last, rangeFrom: first }: Named, defined: string[]): string[] {
  if (!first) return [];
  return defined.filter(
    (id) => prefixOf(id) === prefixOf(last) && numberOf(id) > numberOf(first) && numberOf(id) < numberOf(last),
  );
}
