import { matchAt, type Span, textBefore } from './text.ts';

/** A decade or a century, which any of its years supports. */
export type Period = { firstYear: number; years: number };

const DECADE = /(?<=0)(?:'?s\b|er\b|年代)/y;
const CENTURY = /(?:st|nd|rd|th|e|\.)?[ -]?(?:century|centuries|jahrhundert|siècle|世纪|世紀)/iy;
const BEFORE_DECADE = /(?:années|años|década de) $/;

const MARKED_SHORT_YEAR = /(?:[FC]Y ?'?|fiscal |(?:^|\s)'|années |años )$/;
/** Two-digit years from this one up belong to the 1900s. */
const CENTURY_PIVOT = 60;

export function inLikelyCentury(shortYear: number): number {
  return shortYear + (shortYear < CENTURY_PIVOT ? 2000 : 1900);
}

/** The year that two digits stand for, if they stand for one: FY25, '98, and the end of 1999/00. */
export function expandYear(text: string, { start, end }: Span): number | undefined {
  const [before, shortYear] = [textBefore(text, start, 8), Number(text.slice(start, end))];
  const first = Number(/(?<!\d)((?:1[5-9]|2[01])\d\d)[-/]$/.exec(before)?.[1]);
  if (first) return first + ((shortYear - (first % 100) + 100) % 100);
  return MARKED_SHORT_YEAR.test(before) ? inLikelyCentury(shortYear) : undefined;
}

export function readPeriod(text: string, { start, end }: Span, value: number): Period | undefined {
  if (matchAt(text, end, CENTURY)) return { firstYear: (value - 1) * 100, years: 100 };
  const isDecade = matchAt(text, end, DECADE) || BEFORE_DECADE.test(textBefore(text, start, 10));
  return isDecade && value >= 1000 ? { firstYear: value, years: 10 } : undefined;
}

export function covers({ firstYear, years }: Period, year: number): boolean {
  return Number.isInteger(year) && year >= Math.max(firstYear, 1000) && year < firstYear + years;
}
