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
const POWER_OF_TEN = /\^([-+]?\d{1,2})|([⁻⁰¹²³⁴-⁹]{1,3})/y;
const WORD_LINK = /(?: and | y | et |[ -])?/y;
export const AND_A_HALF = /[ -]and[ -](?:a|one)[ -]half| y medi[oa]| et demie?/y;
const SCALE_LINK = /[\s-]?/y;

/** Only the fractions of measures and interest rates: 3/5 and 9/11 are more often scores and dates. */
const FRACTION = /(?:(\d{1,3})[ -](?=\d)|(\d{1,3}) ?)?(1\/[248]|3\/[48]|[57]\/8|[¼½¾⅛⅜⅝⅞])(?![\d/])/y;

function readFraction(text: string, start: number): Numeral | undefined {
  const match = matchAt(text, start, FRACTION);
  if (!match || (match[2] && match[3]?.includes('/'))) return undefined;
  const [part = 0, whole = 1] = (match[3] ?? '').normalize('NFKC').split(/[/⁄]/).map(Number);
  const amounts = [{ value: Number(match[1] ?? match[2] ?? 0) + part / whole, precision: 0.01 }];
  // "Phase 1/2" and "3/4 patients" are pairs, so a bare fraction needs a unit after it.
  const end = start + match[0].length;
  const isBare = /^\d\/\d$/.test(match[0]) && !UNITS.startingAt(text, skip(text, end, SCALE_LINK));
  return isBare ? undefined : { start, end, amounts, form: 'digits', scale: 1 };
}

function readDigits(text: string, start: number): Numeral | undefined {
  const match = matchAt(text, start, LIST_ITEM) ?? matchAt(text, start, DIGITS);
  if (!match?.[0]) return undefined;
  const { whole = match[0], fraction = '' } = match.groups ?? {};
  const value = Number(`${whole.replace(/\D/g, '')}.${fraction}`);
  const amounts = [{ value, precision: 10 ** -fraction.length }];
  // Hardly anyone pads decimals with zeros, so 1,500 and 5.000 are not taken for 1.5 and 5.
  if (/^\d+(?:,\d\d[1-9]|\.\d(?!00)\d\d)$/.test(match[0])) amounts.push({ value: value / 1000, precision: 0.001 });
  const numeral: Numeral = { start, end: start + match[0].length, amounts, form: 'digits', scale: 1 };
  const bare = match[0] === '10' ? matchAt(text, numeral.end, POWER_OF_TEN) : null;
  const exponent = bare ?? matchAt(text, numeral.end, EXPONENT);
  if (!exponent) return numeral;
  const power = Number((exponent[1] ?? exponent[2] ?? '').normalize('NFKC').replace('−', '-'));
  return {
    ...numeral,
    amounts: scaled(amounts, 10 ** (bare ? power - 1 : power)),
    end: numeral.end + exponent[0].length,
  };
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

/** The 600 of "1 millón 600 mil", which only a smaller scale after it tells from a new number. */
function readScaledAddend(text: string, numeral: Numeral, room: number): Numeral | undefined {
  const addend = numeral.scale > 1 && text[numeral.end] === ' ' ? readDigits(text, numeral.end + 1) : undefined;
  const factor = addend && readScale(text, addend.end)?.factor;
  return factor && factor < room ? addend : undefined;
}

/** The next part of a compound such as "twenty-five", "two hundred and six" or 1億5000万. */
function readAddend(text: string, numeral: Numeral, room: number): Numeral | undefined {
  const followsCjkScale = /[十百千万萬亿億兆만억]/.test(text.charAt(numeral.end - 1));
  if (numeral.form === 'digits' && !followsCjkScale) return readScaledAddend(text, numeral, room);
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

/** Chinese spells decimals digit by digit: 五点二 is 5.2. */
function withSpelledDecimals(text: string, numeral: Numeral): Numeral {
  const decimals = matchAt(text, numeral.end, /[点點]([零一二三四五六七八九]{1,4})(?!十)/y)?.[1];
  if (!decimals) return numeral;
  const digits = [...decimals].map((digit) => '零一二三四五六七八九'.indexOf(digit)).join('');
  const precision = 10 ** -digits.length;
  const amounts = numeral.amounts.map(({ value }) => ({ value: Number(`${value}.${digits}`), precision }));
  return { ...numeral, amounts, form: 'word', end: numeral.end + 1 + digits.length };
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
    numeral = withSpelledDecimals(text, numeral);
    if (readScale(text, numeral.end)) continue;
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
  if (value >= 100 && value % 100 === 0) return 100;
  return value >= 10 && value % 10 === 0 ? 10 : 0;
}

function readFirstPart(text: string, start: number): Numeral | undefined {
  return readFraction(text, start) ?? readDigits(text, start) ?? readWord(text, start);
}

/** Finds numbers in digits or words, with their scale words, in folded text. */
export function findNumerals(text: string): Numeral[] {
  const numerals: Numeral[] = [];
  for (let index = 0; index < text.length; ) {
    const first = splitsWord(text, index) ? undefined : readFirstPart(text, index);
    const numeral = first && extend(text, first);
    if (numeral) numerals.push(numeral);
    index = Math.max(numeral?.end ?? 0, index + 1);
  }
  return numerals;
}
