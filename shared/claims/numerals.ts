import { splitsWord } from './lexicon.ts';
import { matchAt, type Span, skip } from './text.ts';
import { NUMBER_WORDS, SCALES } from './vocabulary/numbers.ts';
import { UNITS } from './vocabulary/units.ts';

/** `precision` is the worth of the last digit written: 100,000 for "1.5 million". */
export type Amount = { value: number; precision: number };

export type Numeral = Span & {
  /** More than one when the spelling is ambiguous, as 1.234 is. */
  amounts: Amount[];
  form: 'digits' | 'word' | 'weak word' | 'article';
  scale: number;
};

const GROUPED = String.raw`[1-9]\d{0,2}(?<mark>[,.' ])(?:\d\d,){0,3}\d{3}(?:\k<mark>\d{3}){0,6}(?!\d)`;
const DIGITS = new RegExp(String.raw`(?<whole>${GROUPED}|\d+|(?<![\w.)])(?=\.\d))(?:[.,](?<fraction>\d+))?`, 'y');
const LIST_ITEM = /\d+(?=(?:,\d{1,2}){2}(?!\d|,\d{3}))|(?<=\d,)\d+/y;
const EXPONENT = /(?:[eE]| ?[x×] ?10\^)([-+]?\d{1,2})(?![\da-z])|\s?[x×]\s?10([⁻⁰¹²³⁴-⁹]{1,3})/y;
const WORD_LINK = /(?: and | y | et |[ -])?/y;
export const AND_A_HALF = /[ -]and[ -]a[ -]half| y medi[oa]| et demie?/y;
const SCALE_LINK = /[\s-]?/y;

function readDigits(text: string, start: number): Numeral | undefined {
  const match = matchAt(text, start, LIST_ITEM) ?? matchAt(text, start, DIGITS);
  if (!match?.[0]) return undefined;
  const { whole = match[0], fraction = '' } = match.groups ?? {};
  const value = Number(`${whole.replace(/\D/g, '')}.${fraction}`);
  const amounts = [{ value, precision: 10 ** -fraction.length }];
  // Hardly anyone pads decimals with zeros, so 1,500 and 5.000 are not taken for 1.5 and 5.
  if (/^\d+(?:,\d\d[1-9]|\.\d(?!00)\d\d)$/.test(match[0])) amounts.push({ value: value / 1000, precision: 0.001 });
  const numeral: Numeral = { start, end: start + match[0].length, amounts, form: 'digits', scale: 1 };
  const exponent = matchAt(text, numeral.end, EXPONENT);
  if (!exponent) return numeral;
  const power = Number((exponent[1] ?? exponent[2] ?? '').normalize('NFKC').replace('−', '-'));
  return { ...numeral, amounts: scaled(amounts, 10 ** power), end: numeral.end + exponent[0].length };
}

function readWord(text: string, start: number): Numeral | undefined {
  // 十 alone is a number, and in 二十 it multiplies.
  if (text[start] === '十') return { start, end: start, amounts: [{ value: 1, precision: 1 }], form: 'word', scale: 1 };
  const term = NUMBER_WORDS.startingAt(text, start);
  const word = term?.meanings[0];
  if (!term || !word) return undefined;
  const weakForm = word.article ? 'article' : 'weak word';
  const amounts = [{ value: word.value, precision: word.value % 1 ? 0.1 : 1 }];
  return { start, end: term.end, amounts, form: word.weak ? weakForm : 'word', scale: 1 };
}

export function scaled<Kind extends Amount>(amounts: readonly Kind[], factor: number): Kind[] {
  return amounts.map((amount) => ({ ...amount, value: amount.value * factor, precision: amount.precision * factor }));
}

export function plusHalf<Kind extends Amount>(amount: Kind): Kind {
  return { ...amount, value: amount.value + amount.precision / 2, precision: amount.precision / 10 };
}

/** A scale word after a number, unless it only begins a unit, as 千 begins 千瓦 (kilowatt). */
function readScale(text: string, index: number): { factor: number; end: number } | undefined {
  const start = skip(text, index, SCALE_LINK);
  const term = SCALES.startingAt(text, start);
  const factor = term?.meanings[0];
  if (!term || !factor) return undefined;
  const unitEnd = UNITS.startingAt(text, start)?.end ?? 0;
  // A lone letter may be a scale or a unit (40m), which the reader of quantities settles.
  return unitEnd > term.end || /^[a-z]$/i.test(text.slice(start, term.end)) ? undefined : { factor, end: term.end };
}

/** The next part of a compound such as "twenty-five", "two hundred and six" or 1億5000万. */
function readAddend(text: string, numeral: Numeral, room: number): Numeral | undefined {
  const followsCjkScale = /[十百千万萬亿億兆만억]/.test(text.charAt(numeral.end - 1));
  if (numeral.form === 'digits' && !followsCjkScale) return undefined;
  const start = skip(text, numeral.end, followsCjkScale ? /零?/y : WORD_LINK);
  const addend = (followsCjkScale ? readDigits(text, start) : undefined) ?? readWord(text, start);
  if (!addend || (addend.form !== 'word' && !followsCjkScale)) return undefined;
  const value = addend.amounts[0]?.value ?? 0;
  // "Between twenty and thirty" and "one million and two million" are pairs, not sums.
  const isPair = start - numeral.end > 1 && (readScale(text, addend.end)?.factor ?? 0) >= room;
  return value > 0 && value < room && !isPair ? addend : undefined;
}

/** A scale multiplies only the part below it: in 1億5000万, 万 multiplies the 5000. */
function applyScale({ value, precision }: Amount, factor: number, nextLarger: number): Amount {
  const settled = value - (value % nextLarger);
  return { value: settled + (value - settled) * factor, precision: precision * factor };
}

const MOST_PARTS = 12;

function extend(text: string, first: Numeral): Numeral {
  let numeral = first;
  let room = roomAfter(first);
  const factors: number[] = [];
  for (let part = 0; part < MOST_PARTS; part++) {
    const afterHalf = skip(text, numeral.end, AND_A_HALF);
    if (afterHalf > numeral.end) numeral = { ...numeral, amounts: numeral.amounts.map(plusHalf), end: afterHalf };
    const scale = readScale(text, numeral.end);
    if (scale) {
      const larger = Math.min(...factors.filter((factor) => factor > scale.factor));
      const amounts = numeral.amounts.map((amount) => applyScale(amount, scale.factor, larger));
      const form = numeral.form === 'digits' ? 'digits' : 'word';
      numeral = { ...numeral, amounts, form, end: scale.end, scale: numeral.scale * scale.factor };
      factors.push(scale.factor);
      room = scale.factor;
      continue;
    }
    const addend = readAddend(text, numeral, room);
    const added = addend?.amounts[0];
    if (!addend || !added) break;
    const amounts = numeral.amounts.map(({ value }) => ({ value: value + added.value, precision: added.precision }));
    numeral = { ...numeral, amounts, end: addend.end };
    room = roomAfter(addend);
  }
  return numeral;
}

/** What may be added to a word: "twenty" takes up to nine, and "quatre-vingt" up to nineteen. */
function roomAfter({ amounts }: Numeral): number {
  const value = amounts[0]?.value ?? 0;
  if (value === 80) return 20;
  return value >= 10 && value % 10 === 0 ? 10 : 0;
}

/** Finds numbers in digits or words, with their scale words, in folded text. */
export function findNumerals(text: string): Numeral[] {
  const numerals: Numeral[] = [];
  for (let index = 0; index < text.length; ) {
    const first = splitsWord(text, index) ? undefined : (readDigits(text, index) ?? readWord(text, index));
    const numeral = first && extend(text, first);
    if (numeral) numerals.push(numeral);
    index = Math.max(numeral?.end ?? 0, index + 1);
  }
  return numerals;
}
