import { type Amount, AND_A_HALF, type Numeral, plusHalf, scaled } from './numerals.ts';
import { expandYear, type Period, readPeriod } from './periods.ts';
import { shareUnits } from './ranges.ts';
import { matchAt, type Span, skip, textBefore } from './text.ts';
import { SCALES } from './vocabulary/numbers.ts';
import {
  AFTER_BARE_NUMBER,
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
  /** The number as written, before any scale. */
  digits: number[];
  isInWords: boolean;
  /** The words on either side of the figure and its unit. Empty where punctuation stands. */
  previousWord: string;
  nextWord: string;
  /** A known unit follows the number, which leaves no room for an unknown one. */
  endsInUnit: boolean;
  /** A noun follows the number, so it borrows no unit or scale from elsewhere. */
  isCount: boolean;
  /** Absent unless the text is explicit. */
  sign?: 'positive' | 'negative';
  hedge?: Hedge;
  /** The kWh of "$139 per kWh". */
  per?: Unit[];
};

export const LARGEST_COUNTING_WORD = 12;
const UNIT_LINK = /[多余]?[+)]?(?:-plus)?(?:-|\s{1,2})?(?:de |d'|of an? |of (?=[kMGT]W))?/y;
const PER = /(?: [\p{L}-]{1,20}){0,2}?(?: ?\/ ?| (?:per|pro|je|par|por|al|a|an|each|every|لكل) )/uy;
/** Set apart and followed by more text, these are the preposition and the Spanish "and". */
const FUNCTION_WORD = /(?<=[\s-])(?:in|y)[\s-](?!x )/y;
/** After a currency sign these are trillions and millions, not tonnes and millimetres. */
const MONEY_SHORTHAND = /(?:(t)|mm)\b/y;
/** These stand for different things in different fields, so they may also be a unit that code does not know. */
const AMBIGUOUS_UNIT = /(?<!\p{L}|°\s?)(?:[mtTBbCFdyYp]|pp|ppts?|pc|pts?|mt|MT|kt|bps?|[kmgMG]b|[MG]o|mo)$/u;
/** A known unit may only begin an unknown one: km3, tonne-miles. */
const COMPOUND_UNIT = /(?<=\p{L})(?:[23²³·]|-(?:km|kilomet|mile|hour|day|year))/uy;
const NEXT_WORD = /[ -]?(\p{L}{1,30})/uy;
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

function isInDoubt(text: string, numeral: Numeral, unitEnd: number): boolean {
  const written = text.slice(numeral.end, unitEnd);
  const isAgeGroup = written === 's' && /(?:\p{L}-|their |early |late )$/u.test(textBefore(text, numeral.start, 6));
  return isAgeGroup || AMBIGUOUS_UNIT.test(written) || matchAt(text, unitEnd, COMPOUND_UNIT) !== null;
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
    const isAmbiguous = !leading && unit && isInDoubt(text, numeral, end);
    const units = leading ?? (isAmbiguous ? [...unit.units, SCORE] : unit?.units);
    return { readings: withUnits(numeral.amounts, units), end, scale: numeral.scale };
  }
  const letterEnd = numeral.end + letter[0].length;
  const nextUnit = readUnit(text, letterEnd);
  const units = leading ?? nextUnit?.units;
  const asUnit = leading ? [] : withUnits(numeral.amounts, [...(unit?.units ?? []), SCORE]);
  const readings = [...withUnits(scaled(numeral.amounts, factor), units), ...asUnit];
  return { readings, end: nextUnit?.end ?? letterEnd, scale: factor };
}

/** A hedge may stand a word or two off: "topped the 5 million mark". There, or denied, it shows no direction. */
function readHedge(text: string, { start, end }: Span, numeralEnd: number): Hedge | undefined {
  const leading = LEADING_HEDGES.endingAt(text, beforeSpace(text, start));
  if (leading && /(?:\bnot?|never|n't) (?:\p{L}+ )?$/u.test(textBefore(text, leading.start, 20))) return 'either';
  const term =
    leading ??
    TRAILING_HEDGES.startingAt(text, numeralEnd) ??
    TRAILING_HEDGES.startingAt(text, skip(text, end, /[ 人台件社名个家]?/y));
  if (term) return term.meanings[0];
  const lastWords = /(?:[\p{L}'-]+ ){0,2}[\p{L}'-]* ?$/u.exec(textBefore(text, start, 40))?.[0] ?? '';
  return LEADING_HEDGES.findAll(lastWords).length > 0 ? 'either' : undefined;
}

/** A temperature that something is "at" is above zero unless the text says otherwise. */
function isPlainlyPositive(text: string, { start, end }: Span, readings: readonly Reading[]): boolean {
  const before = textBefore(text, start, 4);
  const isTemperature = readings.some(({ unit }) => unit?.dimension === 'celsius');
  return before.endsWith('+') || (isTemperature && /\bat $/.test(before) && !matchAt(text, end, / below/y));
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

  const unsignedStart = leading?.start ?? numeral.start;
  const minus = innerMinus ? unsignedStart : minusStart(text, unsignedStart);
  const span = { start: minus ?? unsignedStart, end: measure.end };
  const unsigned = isPlainlyPositive(text, span, measure.readings) ? 'positive' : undefined;
  const isLarge = measure.readings.some(({ value }) => value > LARGEST_COUNTING_WORD);
  return {
    ...measure,
    ...span,
    isFigure: numeral.form === 'digits' || (numeral.form === 'word' && (hasUnit || isLarge)),
    isYear: year !== undefined,
    period: readPeriod(text, numeral, measure.readings[0]?.value ?? 0),
    digits: numeral.amounts.map(({ value }) => Number((value / numeral.scale).toPrecision(15))),
    isInWords: numeral.form !== 'digits',
    previousWord: /(\p{L}+) $/u.exec(textBefore(text, span.start, 24))?.[1] ?? '',
    nextWord: matchAt(text, span.end, NEXT_WORD)?.[1] ?? '',
    endsInUnit: hasUnit && !leading,
    isCount: !matchAt(text, span.end, AFTER_BARE_NUMBER),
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
  const wording = { isInWords: true, previousWord: '', nextWord: '', endsInUnit: false, isCount: false };
  const { start, end } = span;
  return { start, end, readings, digits: [value], isFigure: false, isYear: !unit, scale: 1, ...wording };
}
