import { type DateMention, findMonthRanges } from './dates.ts';
import { impliedQuantity, type Quantity } from './quantities.ts';
import { type Span, spanOf } from './text.ts';
import { IMPLIED, LONE_SCALES } from './vocabulary/implied.ts';
import { SHARES } from './vocabulary/numbers.ts';
import { HOUR, MINUTE, MONTH, PERCENT, SECOND, type Unit } from './vocabulary/units.ts';

const STOPWATCH = /(?<![\d:])(\d{1,2}):([0-5]\d)(?::([0-5]\d))?(?![\d:])/g;

function count(span: Span, value: number, unit?: Unit): Quantity {
  return { ...impliedQuantity(span, value, unit), isYear: false };
}

export function impliedByWords(text: string): Quantity[] {
  const shares = SHARES.findAll(text).map((term) => count(term, term.meanings[0] ?? 0, PERCENT));
  const others = IMPLIED.findAll(text).flatMap((term) =>
    term.meanings.map(({ value, unit }) => count(term, value, unit)),
  );
  return [...shares, ...others];
}

/** Takes text from which the numbers have been taken, so that the mil of "5 mil" is not also 1,000. */
export function impliedByLoneScales(rest: string): Quantity[] {
  return LONE_SCALES.findAll(rest).map((term) => count(term, term.meanings[0] ?? 0));
}

/** A date's year, and the length of a quarter or a half. */
export function impliedByDate(date: DateMention): Quantity[] {
  const { year, quarter, half } = date.readings[0] ?? {};
  const quantities = year ? [impliedQuantity(date, year)] : [];
  if (quarter || half) quantities.push(count(date, half ? 6 : 3, MONTH));
  return quantities;
}

/** Jan-Sep is nine months. */
export function impliedByMonthRanges(text: string): Quantity[] {
  return findMonthRanges(text).map((range) => count(range, range.months, MONTH));
}

/** 2:03:47 may be a length of time, and 3:47 may be hours and minutes or minutes and seconds. */
export function impliedByStopwatch(text: string): Quantity[] {
  return [...text.matchAll(STOPWATCH)].flatMap((match) => {
    const parts = match.slice(1).filter(Boolean).map(Number);
    const layouts = [[HOUR, MINUTE, SECOND]];
    if (parts.length === 2) layouts.push([MINUTE, SECOND]);
    return layouts.flatMap((units) => parts.map((value, index) => count(spanOf(match), value, units[index])));
  });
}
