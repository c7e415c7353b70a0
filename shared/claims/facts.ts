import { type DateMention, findDates, findLoneMonths, findPossibleDates } from './dates.ts';
import { withOmittedUnits } from './ellipsis.ts';
import { findIdentifiers } from './identifiers.ts';
import {
  impliedByDate,
  impliedByLoneScales,
  impliedByMonthRanges,
  impliedByName,
  impliedByStopwatch,
  impliedByWords,
} from './implied.ts';
import { findNumerals } from './numerals.ts';
import { findQuantities, type Quantity } from './quantities.ts';
import { findRatios } from './ratios.ts';
import { blank, fold, type Span, spansOf, textBefore } from './text.ts';
import { findUrlSpans } from './urls.ts';
import { NOT_FIGURES, SCALES } from './vocabulary/numbers.ts';
import { UNITS, type Unit } from './vocabulary/units.ts';

/** What code can read in a sentence or a passage. Spans fit both the original and the folded text. */
export type Facts = {
  /** Folded, and without addresses and footnote marks. */
  prose: string;
  urls: Span[];
  dates: DateMention[];
  loneMonths: DateMention[];
  possibleDates: DateMention[];
  identifiers: Span[];
  quantities: Quantity[];
  /** Shares written as "1 in 5", which are also among the quantities. */
  ratios: Quantity[];
  /** Units and scales named apart from any number, as in a table's head or in `timeoutSeconds: 30`. */
  looseUnits: Unit[];
  looseScales: number[];
  isTable: boolean;
};

/** Brackets after a colon, an equals sign or an opening bracket hold a list in code: `ports: [80, 443]`. */
const FOOTNOTE = /(?<![:=(`] ?)\[(?:\^|note )?\d{1,3}(?:[,-] ?\d{1,3}){0,8}\\?\]/g;
const LIST_NUMBER = /(?<=^ {0,8})\d{1,2}[.)](?= )/gm;
/** Table heads write thousands as £000, $'000, (000s) or T€. */
const THOUSANDS = /(?:[$€£(']|\bin )000s?(?![\d,])|\bT€/;

/** Whether a symbol stands where a label puts its unit: (mm), [g], `delay_ms`, "in ms", "Height, cm |". */
function isSetApart(text: string, { start, end }: Span): boolean {
  const [before, symbol, after] = [textBefore(text, start, 4), text.slice(start, end), text.slice(end, end + 2)];
  // The s of "file(s)" is a plural.
  if (/\p{L}\($/u.test(before) && symbol === 's') return false;
  if (/^(?:in|y|[A-Z][a-z])$/.test(symbol) && !/^[)\]]/.test(after)) return false;
  if (/[([]$/.test(before)) return /^[)\]/,]/.test(after);
  return /(?:_|\bin )$/.test(before) || (/[,/] ?$/.test(before) && /^(?:[)\n]| \|)/.test(after));
}

function findLooseUnits(text: string): Unit[] {
  const words = text.replace(/(?<=[a-z]{2})(?=[A-Z](?:[a-z]{2}|i?B))/g, ' ').replace(/(?<=[a-z])Ms\b/g, '_ms');
  const terms = UNITS.findAll(words).filter(({ start, end }) => {
    // Alone, a short lower-case symbol is mostly something else: the s of "it's".
    const isDoubtful = /^(?:[a-zA-Z]|[A-Za-z][a-z]|second|tag|bit|min)$/.test(words.slice(start, end));
    return !isDoubtful || words[start] === 'k' || isSetApart(words, { start, end });
  });
  const ages = /\baged?\b/i.test(text) ? UNITS.findAll('years') : [];
  return [...new Set([...terms, ...ages].flatMap(({ meanings }) => meanings))];
}

function findLooseScales(text: string): number[] {
  const terms = SCALES.findAll(text).filter(({ start, end }) => {
    const before = textBefore(text, start, 5);
    const followsCurrency = /(?:[$€£¥]|USD|EUR|GBP) ?$/.test(before);
    const leadsCurrency = /^ ?(?:[$€£円元]|USD|EUR|GBP)/.test(text.slice(end, end + 4));
    const isWord = end - start > 1 || text.charAt(start) >= '\u2e80';
    return followsCurrency || leadsCurrency || (isWord && /(?:\b[ie]n |[(:|] ?|, )$/i.test(before));
  });
  return [...new Set(terms.flatMap(({ meanings }) => meanings))];
}

function isPartOfYear({ readings }: DateMention): boolean {
  return readings.some(({ quarter, half }) => quarter || half);
}

/** Each reader takes its text away from those after it, so that the 3 of "3 March" is not also a number. */
export function readFacts(text: string): Facts {
  const urls = findUrlSpans(text);
  const folded = fold(blank(text, urls));
  const prose = blank(folded, spansOf(folded, FOOTNOTE));
  const dates = findDates(prose);
  const undated = blank(prose, dates);
  const possibleDates = findPossibleDates(undated, prose);
  const idioms = NOT_FIGURES.findAll(undated).filter(({ start, end }) => !isInsideNumber(undated, { start, end }));
  const named = blank(undated, [...idioms, ...spansOf(undated, LIST_NUMBER)]);
  const identifiers = findIdentifiers(named);
  const counted = blank(named, identifiers);
  const numerals = findNumerals(counted);
  const quantities = withOmittedUnits(counted, findQuantities(counted, numerals));
  const ratios = findRatios(counted, numerals);
  const rest = blank(counted, quantities);
  const implied = [
    ...impliedByWords(prose),
    ...impliedByMonthRanges(prose),
    ...impliedByStopwatch(prose),
    ...[...dates, ...possibleDates.filter(isPartOfYear)].flatMap(impliedByDate),
    ...ratios,
    ...impliedByLoneScales(rest),
    ...identifiers.flatMap((identifier) => impliedByName(named, identifier)),
  ];
  return {
    prose,
    urls,
    dates,
    loneMonths: findLoneMonths(rest),
    possibleDates,
    identifiers,
    quantities: [...quantities, ...implied],
    ratios,
    looseUnits: findLooseUnits(rest),
    looseScales: [...findLooseScales(rest), ...(THOUSANDS.test(prose) ? [1e3] : [])],
    isTable: text.includes(' | '),
  };
}

/** 十分 means "very", but not in 三十分钟 (thirty minutes). */
function isInsideNumber(text: string, { start, end }: Span): boolean {
  return /[\d二三四五六七八九钟之]/.test(text.charAt(start - 1) + text.charAt(end));
}
