import type { Reference } from '../kiro-spec-kit-ids.ts';

/** A doubtful citation may be a version or a quantity: it counts if the ID exists, and is no defect if it does not. */
export type Citation = Reference & { doubtful: boolean };

export const NUMBER = String.raw`\d{1,12}(?:\.\d{1,12}){0,3}`;
export const REQUIREMENT_WORD =
  'requirements?|reqs?|r|要件|需求|요구사항|requisitos?|requerimientos?|anforderung|exigence|требование';

const CITATION = new RegExp(
  String.raw`(?<![\p{L}\d.])(?:(\p{L}{1,20})([- ]?))?(${NUMBER})` +
    String.raw`(?: ?(?:[-–—~〜]|\.\.\.?|to|through) ?(?:\p{L}{1,20}[- ]?)?(${NUMBER}))?(?=( ?[\p{L}%+]{0,8}))`,
  'giu',
);
const NOT_A_PREFIX = new RegExp(`^(?:${REQUIREMENT_WORD}|tasks?|and|for|of|)$`, 'iu');
const UNIT = /^ ?(?:%|\+|x|m?s|sec|seconds?|minutes?|hours?|[kmgt]b)$/i;

/** "Requirement 2" and "R2" are plain 2, and "nfr 2" is NFR-2. */
export function idOf(word: string, number: string): string {
  return NOT_A_PREFIX.test(word) ? number : `${word.toUpperCase()}-${number}`;
}

export function parentOf(id: string): string {
  return id.split('.').slice(0, -1).join('.');
}

export function prefixOf(id: string): string {
  return id.slice(0, Math.max(0, id.indexOf('-')));
}

/** The IDs in free text such as "User context for 1.1, 2.1-2.6". `prefixes` are those of the spec's own IDs. */
export function citationsIn(text: string, line: number, prefixes: ReadonlySet<string>): Citation[] {
  const withoutAsides = text.replace(/\([^()]*\)/g, ',');
  const list = /\d/.test(withoutAsides) ? withoutAsides : text;
  const citations: Citation[] = [];
  let carried = '';
  for (const [, word = '', gap, first = '', last = first, next = ''] of list.matchAll(CITATION)) {
    const isOwnPrefix = prefixes.has(word.toUpperCase());
    const isForeign = !isOwnPrefix && !NOT_A_PREFIX.test(word);
    if (isForeign && gap !== ' ') continue;

    // "NFR 1.1, 1.2" says its prefix once, and "NFR-1, 2.3" does not.
    const prefix = isOwnPrefix ? word : carried;
    if (isOwnPrefix) carried = gap === ' ' ? word : '';
    const isQuantity = UNIT.test(next) || (!word && !first.includes('.') && /^ ?(?!and$)\p{L}/iu.test(next));
    const doubtful = isForeign || isQuantity;
    citations.push({ from: idOf(prefix, first), to: idOf(prefix, rangeEnd(first, last)), line, doubtful });
  }
  return citations;
}

/** "2.1-4" ends at 2.4. */
function rangeEnd(first: string, last: string): string {
  return last.includes('.') ? last : first.slice(0, first.lastIndexOf('.') + 1) + last;
}

/** What follows a label, up to the next label on the same line. */
export function fieldOf(text: string, label: RegExp): string | undefined {
  const match = label.exec(text);
  if (!match) return undefined;
  return text.slice(match.index + match[0].length).split(/[·|]|\b(?:depends|boundary|design|leverage):/i, 1)[0];
}

export function certain(citations: Citation[]): Citation[] {
  return citations.filter((citation) => !citation.doubtful);
}
