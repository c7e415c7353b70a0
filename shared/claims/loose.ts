import type { Numeral } from './numerals.ts';
import { inLikelyCentury } from './periods.ts';
import { blank, spansOf, textBefore } from './text.ts';
import { SCALES } from './vocabulary/numbers.ts';
import { UNITS, type Unit } from './vocabulary/units.ts';

const FOOTNOTE = /\[(?:\^|note )?\d{1,3}\\?\]/g;
const BROKEN_NUMBER = /\d[\d,.]{0,20}[ -]?\n ?[,.]?\d[\d,.]{0,20}/g;
/** Commas that part fields, as in "north,120,340". */
const FIELDS = /[\p{L}"],\d|\d,[\p{L}"]|,\d{1,2},|\.\d+,\d|\d{4},\d/u;
/** Two digits that touch letters or a date's mark may be a year: 9M24, YE24, Dec-24, 06/24. */
const SHORT_YEAR = /(?<=\p{L}[-']?|\b[A-Z]{2} |\b[QH]\d ?|\d\/|')\d\d(?!\d|[.,]\d)|(?<![\d.,])\d\d(?=[A-Z]|年|년)/gu;
const YEAR_BEFORE = /\b(?:last|previous|prior|preceding)[ -]year|year[ -](?:earlier|ago|before|on|over)|\by\/?o?y\b/i;
const YEAR_AFTER = /\b(?:next|following|coming) year|year (?:later|after)/i;
/** Table heads write thousands as £000, $'000, (000s) or T€. */
const THOUSANDS = /(?:[$€£(']|\bin )000s?(?![\d,])|\bT€|\b1[, .]?000s?\)/;
const LONGEST_LIST = 12;

/** In "120 340" and in rows of fields, what reads as one number may be several. */
function mayBeSeveral(text: string, { start, end }: Numeral): boolean {
  return /\d (?!000)\d/.test(text.slice(start, end)) || FIELDS.test(textBefore(text, end + 2, end - start + 12));
}

/** Digits that were not read as a figure: those in names, keys, dates and addresses, or split by a line break. */
export function findLooseNumbers(text: string, numerals: readonly Numeral[]): Set<number> {
  const settled = numerals.filter((numeral) => !mayBeSeveral(text, numeral));
  const rest = blank(text, [...settled, ...spansOf(text, FOOTNOTE)]);
  const tokens = rest.match(/\d+(?:\.\d+)*/g) ?? [];
  // A padded 03 is a month or a minute, and counts nothing.
  const numbers = tokens.filter((token) => !/^0\d$/.test(token));
  const rejoined = (text.match(BROKEN_NUMBER) ?? []).map((broken) => broken.replace(/[\s,-]|\.$/g, ''));
  return new Set([...numbers, ...rejoined].map(Number));
}

/** How far from a stated year "a year earlier" and the like may point. Zero is always among them. */
export function findYearShifts(text: string): number[] {
  return [0, ...(YEAR_BEFORE.test(text) ? [-1] : []), ...(YEAR_AFTER.test(text) ? [1] : [])];
}

/** The years that are stated, abbreviated or pointed to. */
export function findYears(text: string, stated: readonly number[]): Set<number> {
  const short = (text.match(SHORT_YEAR) ?? []).map((digits) => inLikelyCentury(Number(digits)));
  return new Set(findYearShifts(text).flatMap((shift) => [...stated, ...short].map((year) => year + shift)));
}

/** How many items the text's lists may have, whether run into a sentence, bulleted or set as a table's rows. */
export function findListLengths(text: string): Set<number> {
  const inSentences = text.split(/[.:!?]\s|[。()]/).flatMap((clause) => {
    const items = clause.split(/[,;]\s+(?:(?:and|or)\s)?|\s(?:and|or|und|et|y)\s|、/).length;
    // One comma may only set off the sentence's opening words.
    return /\s(?:and|or|und|et|y)\s|[;、]/.test(clause) ? [items, Math.max(2, items - 1)] : [];
  });
  const bullets = text.match(/^ *(?:[-*•]|\(?\w[.)]) /gm)?.length ?? 0;
  const rows = text.split('\n').filter((line) => /\||\t/.test(line) && !/---/.test(line)).length;
  return new Set([...inSentences, bullets, rows - 1].filter((length) => length > 1 && length <= LONGEST_LIST));
}

/** Takes text without its figures. Finds the units of a table's head or of `timeoutSeconds: 30`. */
export function findLooseUnits(rest: string): Unit[] {
  const words = rest.replace(/(?<=[a-z]{2})(?=[A-Z])/g, ' ').replace(/ Ms\b/g, ' ms');
  // The s of "it's" and the preposition "in" are no units.
  const terms = UNITS.findAll(words).filter(
    ({ start, end }) => !/^(?:\S|in)$/.test(words.slice(start, end)) || /[(_[]/.test(words.charAt(start - 1)),
  );
  return [...new Set(terms.flatMap(({ meanings }) => meanings))];
}

/** Takes text with and without its figures. Finds the scales of "in millions", "US$ m" and "£000". */
export function findLooseScales(prose: string, rest: string): number[] {
  const terms = SCALES.findAll(rest).filter(({ start, end }) => {
    const isLetter = /^[a-z]$/i.test(rest.slice(start, end));
    return !isLetter || /[$€£¥(]|[A-Z]{3}/.test(textBefore(rest, end + 2, 7));
  });
  return [...new Set([...terms.flatMap(({ meanings }) => meanings), ...(THOUSANDS.test(prose) ? [1e3] : [])])];
}
