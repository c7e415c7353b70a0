import { type Amount, AND_A_HALF, type Numeral, plusHalf, scaled } from './numerals.ts';
import { expandYear, type Period, readPeriod } from './periods.ts';
import { shareUnits } from './ranges.ts';
import { matchAt, type Span, skip, textBefore } from './text.ts';
import { SCALES } from './vocabulary/numbers.ts';
import {
  DECLINES,
  HEDGE_FILLER,
  type Hedge,
  LEADING_HEDGES,
  TRAILING_HEDGES,
  UNIT_ADJECTIVE,
} from './vocabulary/qualifiers.ts';
import { LEADING_UNITS, SCORE, UNITS, type Unit } from './vocabulary/units.ts';

/** One way to understand a quantity. Its value has no sign. */
export type Reading = Amount & { unit?: Unit };

export type Quantity = Span & {
  readings: Reading[];
  /** False for a counting word in prose, which can support a figure but does not claim one. */
  isFigure: boolean;
  isYear: boolean;
  period?: Period;
  scale: number;
  /** `implied` is a figure with no minus sign near a word such as "fell". */
  sign: 'positive' | 'negative' | 'implied';
  hedge?: Hedge;
  /** The kWh of "$139 per kWh". */
  per?: Unit[];
};

const LARGEST_COUNTING_WORD = 12;
const DECLINE_REACH = 60;
const UNIT_LINK = /[多余]?[+)]?(?:-plus)?[\s-]?(?:de |d'|of an? |of (?=[kMGT]W))?/y;
const PER = /(?: [\p{L}-]{1,20}){0,2}?(?: ?\/ ?| (?:per|pro|je|par|por|al|a|an|each|every|لكل) )/uy;
/** Set apart and followed by more text, these are the preposition and the Spanish "and". */
const FUNCTION_WORD = /(?<=[\s-])(?:in|y)[\s-](?!x )/y;
const AGE_GROUP = /(?:(?:under|over)-|their (?:early |late |mid-)?)$/i;
/** After a currency sign these are trillions and millions, not tonnes and millimetres. */
const MONEY_SHORTHAND = /(?:(t)|mm)\b/y;
const AGE = /[ -](?:olds?|of age)\b/y;
const MINUS = /(?:(?:^|[\s(|:=`,、\u3040-\u9fff])-|\b(?:minus|negative|moins) |マイナス|负)$/;

function beforeSpace(text: string, index: number): number {
  return text[index - 1] === ' ' ? index - 1 : index;
}

function withUnits(amounts: readonly Amount[], units: readonly Unit[] | undefined): Reading[] {
  if (!units) return [...amounts];
  return amounts.flatMap((amount) => units.map((unit) => (unit === SCORE ? amount : { ...amount, unit })));
}

function readUnit(text: string, index: number): { units: Unit[]; end: number } | undefined {
  const start = skip(text, index, UNIT_LINK);
  const term = UNITS.startingAt(text, start) ?? UNITS.startingAt(text, skip(text, start, UNIT_ADJECTIVE));
  if (!term || matchAt(text, start, FUNCTION_WORD)) return undefined;
  // These are the starts of other words: 3 d'entre eux, 2 C-suite roles, 5 $10 notes.
  const isOtherWord =
    term.end - start === 1 && start > index && /^(?:['&\d]|-[a-z])/i.test(text.slice(term.end, term.end + 2));
  return isOtherWord && text[start] !== '%' ? undefined : { units: term.meanings, end: term.end };
}

type Measure = { readings: Reading[]; end: number; scale: number };

/** Reads what follows the number. "40m" is 40 million or 40 metres; "$40m" and "40m tonnes" are millions. */
function readMeasure(text: string, numeral: Numeral, leading: Unit[] | undefined): Measure {
  const letter =
    numeral.form === 'digits' ? matchAt(text, numeral.end, / ?([kKmMbBT])(?![\p{L}\d²³⊕☉]|\/s\b)/uy) : null;
  const factor = letter && SCALES.startingAt(letter[1] ?? '', 0)?.meanings[0];
  const unit = readUnit(text, numeral.end);
  const shorthand = leading && matchAt(text, numeral.end, MONEY_SHORTHAND);
  if (shorthand) {
    const scale = shorthand[1] ? 1e12 : 1e6;
    return {
      readings: withUnits(scaled(numeral.amounts, scale), leading),
      end: numeral.end + shorthand[0].length,
      scale,
    };
  }
  if (!letter || !factor) {
    const end = unit?.end ?? numeral.end;
    return { readings: withUnits(numeral.amounts, leading ?? unit?.units), end, scale: numeral.scale };
  }
  const letterEnd = numeral.end + letter[0].length;
  const nextUnit = readUnit(text, letterEnd);
  const units = leading ?? nextUnit?.units;
  const asUnit = unit && !units ? withUnits(numeral.amounts, unit.units) : [];
  const readings = [...withUnits(scaled(numeral.amounts, factor), units), ...asUnit];
  return { readings, end: nextUnit?.end ?? letterEnd, scale: factor };
}

function readHedge(text: string, { start, end }: Span, numeralEnd: number): Hedge | undefined {
  const filler = HEDGE_FILLER.exec(textBefore(text, start, 16))?.[0] ?? '';
  const term =
    LEADING_HEDGES.endingAt(text, beforeSpace(text, start)) ??
    LEADING_HEDGES.endingAt(text, beforeSpace(text, start - filler.length)) ??
    TRAILING_HEDGES.startingAt(text, numeralEnd) ??
    TRAILING_HEDGES.startingAt(text, skip(text, end, /[ 人台件社名个家]?/y));
  return term?.meanings[0];
}

function readPer(text: string, end: number): Unit[] | undefined {
  const start = skip(text, end, PER);
  return start > end ? UNITS.startingAt(text, start)?.meanings : undefined;
}

/** Where the minus sign or word before a position starts. The dash of a range (10 -15) is not one. */
function minusStart(text: string, index: number): number | undefined {
  const before = textBefore(text, index, 12);
  const minus = MINUS.exec(before)?.[0];
  if (!minus || /[\d%] -$/.test(before)) return undefined;
  return index - (minus.endsWith('-') ? 1 : minus.length);
}

/** Years are numbers with no unit: 2026年 is not a length of time, nor are the 1990s seconds. */
function readYear(text: string, { start, end }: Numeral): Measure | undefined {
  const digits = text.slice(start, end);
  const year = digits.length === 2 ? expandYear(text, { start, end }) : Number(/^\d{4}$/.exec(digits)?.[0]);
  if (!year || year < 1500 || year >= 2200) return undefined;
  const hasYearSuffix = matchAt(text, end, /'?s\b|er\b| ?[年년]| года/y);
  const unit = readUnit(text, end);
  if (!hasYearSuffix && unit && !unit.units.includes(SCORE)) return undefined;
  // Before 1800, four digits are more often a count, unless they are a decade or the end of a range of years.
  if (year < 1800 && !hasYearSuffix && digits.length === 4) return undefined;
  return { readings: [{ value: year, precision: 1 }], end, scale: 1 };
}

function readQuantity(text: string, numeral: Numeral, earliest: number): Quantity | undefined {
  const innerMinus = text[numeral.start - 1] === '-' && /[$€£¥]/.test(text.charAt(numeral.start - 2));
  const sign = LEADING_UNITS.endingAt(text, innerMinus ? numeral.start - 1 : beforeSpace(text, numeral.start));
  // In "40 € 50 €" the first sign is taken, and in "USD a year" there is no number.
  const leading = sign && sign.start >= earliest && numeral.form !== 'article' ? sign : undefined;
  const year = leading ? undefined : readYear(text, numeral);
  const measure = year ?? readMeasure(text, numeral, leading?.meanings);
  const hasUnit = measure.readings.every(({ unit }) => unit);
  // In "a EUR 40 fee" and "A$40" the currency belongs to the digits that follow.
  if (numeral.form === 'article' && (!hasUnit || matchAt(text, measure.end, / ?\d/y))) return undefined;
  if (matchAt(text, measure.end, AND_A_HALF)) measure.readings.push(...measure.readings.map(plusHalf));
  // A passage gives an age with no unit: "Ms Ito, 54".
  const isAge = matchAt(text, measure.end, AGE) || AGE_GROUP.test(textBefore(text, numeral.start, 12));
  if (isAge) measure.readings.push(...numeral.amounts);

  const unsignedStart = leading?.start ?? numeral.start;
  const minus = innerMinus ? unsignedStart : minusStart(text, unsignedStart);
  const span = { start: minus ?? unsignedStart, end: measure.end };
  const surroundings = text.slice(Math.max(0, span.start - DECLINE_REACH), span.end + DECLINE_REACH);
  // Accounts put a loss in brackets, or after a triangle in Japan.
  const isMarked = /[(▲△▼]$/.test(textBefore(text, span.start, 1)) || /\($/.test(textBefore(text, numeral.start, 1));
  const unsigned = isMarked || DECLINES.findAll(surroundings).length > 0 ? 'implied' : 'positive';
  const isLarge = measure.readings.some(({ value }) => value > LARGEST_COUNTING_WORD);
  return {
    ...measure,
    ...span,
    isFigure: numeral.form === 'digits' || (numeral.form === 'word' && (hasUnit || isLarge)),
    isYear: year !== undefined,
    period: readPeriod(text, numeral, measure.readings[0]?.value ?? 0),
    sign: minus === undefined ? unsigned : 'negative',
    hedge: readHedge(text, span, numeral.end),
    per: readPer(text, span.end),
  };
}

/** Finds numbers with their signs, scales, units and hedges, in folded text. */
export function findQuantities(text: string, numerals: readonly Numeral[]): Quantity[] {
  const quantities: Quantity[] = [];
  for (const numeral of numerals) {
    const earliest = quantities.at(-1)?.end ?? 0;
    const quantity = numeral.start >= earliest ? readQuantity(text, numeral, earliest) : undefined;
    if (quantity) quantities.push(quantity);
  }
  shareUnits(text, quantities);
  return quantities;
}

/** A value that the text gives in some other way than as a number, such as the year of a date. */
export function impliedQuantity(span: Span, value: number, unit?: Unit): Quantity {
  const readings = [{ value, precision: 1, unit }];
  return { start: span.start, end: span.end, readings, isFigure: false, isYear: !unit, scale: 1, sign: 'positive' };
}
