import { type DateMention, type DateParts, findMonthRanges, PARTS } from './dates.ts';
import type { Facts } from './facts.ts';
import { findYearShifts } from './loose.ts';
import { contains, matchAt, textBefore } from './text.ts';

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

/** The parts that stand apart from any date, and so may complete one. */
type Spare = Partial<Record<keyof DateParts, ReadonlySet<number>>>;

const COMPARISON = /\b(?:from|than|against|versus|vs|compared|on|over|since|until)\b/i;
const ORDINAL_DAY = /(?:st|nd|rd|th)\b|日/y;
/** How near a date a number must stand to be another of its days. */
const BESIDE = 10;

function findSpareParts(sources: readonly Facts[]): Spare {
  const figures = sources.flatMap(({ quantities }) => quantities).filter(({ endsInUnit }) => !endsInUnit);
  const months = sources.flatMap(({ loneMonths }) => loneMonths).flatMap(({ readings }) => readings);
  return {
    year: new Set(sources.flatMap(({ years }) => [...years])),
    month: new Set(months.map(({ month = 0 }) => month)),
    day: new Set(figures.flatMap(({ digits }) => digits)),
  };
}

/** "On 3 May, and again on the 9th" and "3, 4 and 5 May" lend their month to the other days. */
function withOtherDays({ prose, dates, quantities }: Facts): DateParts[] {
  const numbers = quantities.filter(({ isFigure, endsInUnit }) => isFigure && !endsInUnit);
  const ordinals = numbers.filter(({ end }) => matchAt(prose, end, ORDINAL_DAY));
  const inWords = dates.filter(({ start, end }) => /\p{L}/u.test(prose.slice(start, end)));
  return inWords.flatMap(({ start, end, readings: [parts] }) => {
    const beside = numbers.filter((number) => number.end >= start - BESIDE && number.start <= end + BESIDE);
    const days = [...ordinals, ...(parts?.day ? beside : [])].flatMap(({ digits }) => digits);
    return days.map((day) => ({ ...parts, day }));
  });
}

/** Only a sentence that compares may mean the same date in the year that the passage compares with. */
function datesOf(source: Facts, compares: boolean): DateParts[] {
  const stated = [...source.dates, ...source.loneMonths, ...source.possibleDates].flatMap(({ readings }) => readings);
  const shifts = compares ? findYearShifts(source.prose) : [0];
  const shifted = shifts.flatMap((shift) =>
    stated.map((parts) => ({ ...parts, year: parts.year && parts.year + shift })),
  );
  return [...shifted, ...withOtherDays(source)];
}

/** A claim may say less than a date of the passage, or add spare parts to it, but may not differ from it. */
function agrees(claimed: DateParts, found: DateParts, spare: Spare): boolean {
  const quarter = found.quarter ?? (found.month && Math.ceil(found.month / 3));
  const implied: DateParts = { ...found, quarter, half: found.half ?? (quarter && Math.ceil(quarter / 2)) };
  return PARTS.every((part) => {
    const [wanted, stated] = [claimed[part], implied[part]];
    if (wanted === undefined) return true;
    return stated === undefined ? spare[part]?.has(wanted) : wanted === stated;
  });
}

/** What reads as a date may be a score, a ratio or a code, which the passage gives with other separators. */
function standsAsDigits({ start, end }: DateMention, prose: string, sources: readonly Facts[]): boolean {
  const written = prose.slice(start, end);
  if (/\p{L}/u.test(written)) return false;
  const pattern = new RegExp(String.raw`(?<!\d)${written.split(/\D+/).join(String.raw`\D{0,4}`)}(?!\d)`);
  return sources.some((source) => pattern.test(source.prose));
}

export function findAbsentDates(claim: Facts, sources: readonly Facts[]): DateMention[] {
  const found = sources.flatMap((source) => datesOf(source, COMPARISON.test(claim.prose)));
  const boundaries = found.flatMap(boundaryMonths);
  const spare = findSpareParts(sources);
  const months = claim.loneMonths.filter(({ start }) => BEFORE_MONTH.test(textBefore(claim.prose, start, 10)));
  return [...claim.dates, ...months].filter((date) => {
    const candidates = boundsPeriod(date, claim.prose) ? [...found, ...boundaries] : found;
    const isAssembled = date.readings.some((claimed) => candidates.some((parts) => agrees(claimed, parts, spare)));
    return !isAssembled && !standsAsDigits(date, claim.prose, sources);
  });
}
