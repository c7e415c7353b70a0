import { type DateMention, type DateParts, findMonthRanges, isDateSupported } from './dates.ts';
import type { Facts } from './facts.ts';
import { contains, textBefore } from './text.ts';

/** A month alone is a date only after a preposition: May and August are also names. */
const BEFORE_MONTH = /\b(?:in|since|until|from|during|between|early|late|mid|last|next|im|seit|en)[ -]$/i;
const BEFORE_LAST_MONTH = /\bmonths (?:to|through|ended|ending) $/;

/** The first and last months of a calendar quarter or half. */
function boundaryMonths({ year, quarter, half }: DateParts): DateParts[] {
  const length = quarter ? 3 : 6;
  const last = (quarter ?? half ?? 0) * length;
  return last > 0 ? [last - length + 1, last].map((month) => ({ year, month })) : [];
}

/** "April to June" and "the three months to June" restate a quarter. "In June" says more than the quarter does. */
function boundsPeriod({ start }: DateMention, prose: string): boolean {
  const isInRange = findMonthRanges(prose).some((range) => contains(range, start));
  return isInRange || BEFORE_LAST_MONTH.test(textBefore(prose, start, 20));
}

export function findAbsentDates(claim: Facts, sources: readonly Facts[]): DateMention[] {
  const mentions = sources.flatMap((source) => [...source.dates, ...source.loneMonths, ...source.possibleDates]);
  const found = mentions.flatMap(({ readings }) => readings);
  const boundaries = found.flatMap(boundaryMonths);
  const yearMentions = sources.flatMap(({ quantities }) => quantities.filter(({ isYear }) => isYear));
  const years = new Set(yearMentions.flatMap(({ readings }) => readings.map(({ value }) => value)));
  const months = claim.loneMonths.filter(({ start }) => BEFORE_MONTH.test(textBefore(claim.prose, start, 10)));
  return [...claim.dates, ...months].filter((date) => {
    if (isDateSupported(date, found, years)) return false;
    return !(isDateSupported(date, boundaries, years) && boundsPeriod(date, claim.prose));
  });
}
