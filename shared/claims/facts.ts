import { type DateMention, findDates, findLoneMonths } from './dates.ts';
import { findIdentifiers } from './identifiers.ts';
import { findQuantities, impliedQuantity, type Quantity } from './quantities.ts';
import { blank, fold, type Span, spansOf, textBefore } from './text.ts';
import { findUrlSpans } from './urls.ts';
import { NOT_FIGURES, SCALES, SHARES } from './vocabulary/numbers.ts';
import { UNITS, type Unit } from './vocabulary/units.ts';

/** What code can read in a sentence or a passage. Spans fit both the original and the folded text. */
export type Facts = {
  /** Folded, and without addresses and footnote marks. */
  prose: string;
  urls: Span[];
  dates: DateMention[];
  loneMonths: DateMention[];
  identifiers: Span[];
  quantities: Quantity[];
  /** Units and scales named apart from any number, as in a table's head or in `timeoutSeconds: 30`. */
  looseUnits: Unit[];
  looseScales: number[];
  isTable: boolean;
};

/** Brackets after a colon, an equals sign or an opening bracket hold a list in code: `ports: [80, 443]`. */
const FOOTNOTE = /(?<![:=(`] ?)\[(?:\^|note )?\d{1,3}(?:[,-] ?\d{1,3}){0,8}\\?\]/g;
const LIST_NUMBER = /(?<=^ {0,8})\d{1,2}[.)](?= )/gm;
const PERCENT: Unit = { dimension: 'percent', factor: 1 };

function findLooseUnits(text: string): Unit[] {
  const words = text.replace(/(?<=[a-z]{2})(?=[A-Z](?:[a-z]{2}|i?B))/g, ' ');
  const terms = UNITS.findAll(words).filter(({ start, end }) => {
    // Alone, a short lower-case symbol is mostly something else: the s of "it's".
    const isDoubtful = /^(?:[a-zA-Z]|[A-Za-z][a-z]|second|tag|bit|min)$/.test(words.slice(start, end));
    return (
      !isDoubtful || (words[start - 1] === '(' && words[end] === ')' && words[start] !== 's') || words[start] === 'k'
    );
  });
  const ages = /\baged?\b/i.test(text) ? UNITS.findAll('years') : [];
  return [...new Set([...terms, ...ages].flatMap(({ meanings }) => meanings))];
}

function findLooseScales(text: string): number[] {
  const terms = SCALES.findAll(text).filter(({ start, end }) => {
    const before = textBefore(text, start, 5);
    const followsCurrency = /(?:[$€£¥]|USD|EUR|GBP) ?$/.test(before);
    return followsCurrency || (end - start > 1 && /(?:\b[ie]n |\(|, )$/i.test(before));
  });
  return [...new Set(terms.flatMap(({ meanings }) => meanings))];
}

function yearsOf(date: DateMention): Quantity[] {
  const year = date.readings[0]?.year;
  return year ? [impliedQuantity(date, year)] : [];
}

/** Each reader takes its text away from those after it, so that the 3 of "3 March" is not also a number. */
export function readFacts(text: string): Facts {
  const urls = findUrlSpans(text);
  const folded = fold(blank(text, urls));
  const prose = blank(folded, spansOf(folded, FOOTNOTE));
  const dates = findDates(prose);
  const undated = blank(prose, dates);
  const idioms = NOT_FIGURES.findAll(undated).filter(({ start, end }) => !isInsideNumber(undated, { start, end }));
  const named = blank(undated, [...idioms, ...spansOf(undated, LIST_NUMBER)]);
  const identifiers = findIdentifiers(named);
  const counted = blank(named, identifiers);
  const quantities = findQuantities(counted);
  const shares = SHARES.findAll(counted).map((term) => impliedQuantity(term, term.meanings[0] ?? 0, PERCENT));
  const rest = blank(counted, quantities);
  return {
    prose,
    urls,
    dates,
    loneMonths: findLoneMonths(rest),
    identifiers,
    quantities: [...quantities, ...shares, ...dates.flatMap(yearsOf)],
    looseUnits: findLooseUnits(rest),
    looseScales: findLooseScales(rest),
    isTable: text.includes(' | '),
  };
}

/** 十分 means "very", but not in 三十分钟 (thirty minutes). */
function isInsideNumber(text: string, { start, end }: Span): boolean {
  return /[\d二三四五六七八九钟之]/.test(text.charAt(start - 1) + text.charAt(end));
}
