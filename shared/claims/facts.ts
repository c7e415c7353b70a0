import { type DateMention, findDates, findLoneMonths, findPossibleDates } from './dates.ts';
import { findIdentifiers } from './identifiers.ts';
import {
  impliedByDate,
  impliedByLoneScales,
  impliedByMonthRanges,
  impliedByStopwatch,
  impliedByWords,
} from './implied.ts';
import { findListLengths, findLooseNumbers, findLooseScales, findLooseUnits, findYears } from './loose.ts';
import { findNumerals } from './numerals.ts';
import { findQuantities, type Quantity } from './quantities.ts';
import { findRatios } from './ratios.ts';
import { blank, fold, type Span, spansOf } from './text.ts';
import { findUrlSpans } from './urls.ts';
import { NOT_FIGURES } from './vocabulary/numbers.ts';
import type { Unit } from './vocabulary/units.ts';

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
  looseNumbers: Set<number>;
  years: Set<number>;
  listLengths: Set<number>;
  isTable: boolean;
};

/** Brackets after a colon, an equals sign or an opening bracket hold a list in code: `ports: [80, 443]`. */
const FOOTNOTE = /(?<![:=(`] ?)\[(?:\^|note )?\d{1,3}(?:[,-] ?\d{1,3}){0,8}\\?\]/g;
const LIST_NUMBER = /(?<=^ {0,8})\d{1,2}[.)](?= )/gm;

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
  const quantities = findQuantities(counted, numerals);
  const ratios = findRatios(counted, numerals);
  const rest = blank(counted, quantities);
  const implied = [
    ...impliedByWords(prose),
    ...impliedByMonthRanges(prose),
    ...impliedByStopwatch(prose),
    ...[...dates, ...possibleDates.filter(isPartOfYear)].flatMap(impliedByDate),
    ...ratios,
    ...impliedByLoneScales(rest),
  ];
  const years = [...quantities, ...implied]
    .filter(({ isYear }) => isYear)
    .map(({ readings }) => readings[0]?.value ?? 0);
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
    looseScales: findLooseScales(prose, rest),
    looseNumbers: findLooseNumbers(fold(text), numerals),
    years: findYears(prose, years),
    listLengths: findListLengths(prose),
    isTable: /\||\t|\S {3,}\d/.test(text),
  };
}

/** 十分 means "very", but not in 三十分钟 (thirty minutes). */
function isInsideNumber(text: string, { start, end }: Span): boolean {
  return /[\d二三四五六七八九钟之]/.test(text.charAt(start - 1) + text.charAt(end));
}
