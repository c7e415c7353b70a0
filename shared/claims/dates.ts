import { DATE_FORMS, LONE_MONTH, MONTH_RANGES, OVERLAPPING_FORMS, POSSIBLE_DATE_FORMS } from './date-forms.ts';
import { inLikelyCentury } from './periods.ts';
import { blank, isWordLetter, type Span, spanOf } from './text.ts';
import { DAY_WORDS, ERAS, MONTHS, ORDINALS } from './vocabulary/calendar.ts';

export const PARTS = ['year', 'half', 'quarter', 'month', 'day', 'minuteOfDay', 'second'] as const;

export type DateParts = Partial<Record<(typeof PARTS)[number], number>>;

/** A date has several readings when its spelling is ambiguous, as 01/02/2024 is. */
export type DateMention = Span & { readings: DateParts[] };

type Groups = Record<string, string | undefined>;

const ORDINAL_PATTERNS = ORDINALS.map((words) => new RegExp(`^(?:${words})$`, 'i'));
const CJK_DIGITS = '〇一二三四五六七八九';

/** Reads 12, 十二, 二〇二四 and the 元 of an era's first year. */
function numberOf(written: string): number {
  if (written === '元') return 1;
  const digits = written.replace(/[〇零一二三四五六七八九]/g, (digit) =>
    String(Math.max(0, CJK_DIGITS.indexOf(digit))),
  );
  const [tens, ones] = digits.split('十');
  return ones === undefined ? Number(digits) : Number(tens || 1) * 10 + Number(ones);
}

function yearOf({ year, yearOrDay, spelledYear, era, eraYear }: Groups): number | undefined {
  if (era && eraYear) return (ERAS[era] ?? 0) + numberOf(eraYear);
  const written = year ?? yearOrDay ?? spelledYear;
  if (!written) return undefined;
  const value = numberOf(written);
  return written.length > 2 ? value : inLikelyCentury(value);
}

function monthNamed(name: string): number | undefined {
  const capitalised = name.charAt(0) + name.slice(1).toLowerCase();
  return MONTHS.get(name.toLowerCase()) ?? MONTHS.get(capitalised);
}

function ordinalOf(word: string): number {
  return ORDINAL_PATTERNS.findIndex((pattern) => pattern.test(word)) + 1;
}

function minuteOfDay({ hour, minute = '0', meridiem, dayPart }: Groups): number {
  const afternoon = /p|午後|下午|晚上/i.test(meridiem ?? dayPart ?? '') ? 12 : 0;
  const hours = meridiem || dayPart ? (Number(hour) % 12) + afternoon : Number(hour);
  return hours * 60 + Number(minute);
}

function isOnCalendar({ month = 1, day = 1 }: DateParts): boolean {
  return month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

function readingsOf(groups: Groups): DateParts[] {
  const { half, quarter, opening, name, month, day, dayWord, yearOrDay, either, other, hour } = groups;
  const year = yearOf(groups);
  const parts: DateParts = {};
  if (year) parts.year = year;
  if (opening) parts[opening.toLowerCase() === 'six' ? 'half' : 'quarter'] = 1;
  if (half) parts.half = ordinalOf(half);
  if (quarter) parts.quarter = ordinalOf(quarter);
  if (name) parts.month = monthNamed(name) ?? 0;
  if (month) parts.month = numberOf(month);
  if (day) parts.day = numberOf(day);
  if (dayWord) parts.day = DAY_WORDS.indexOf(dayWord.toLowerCase()) + 1;
  if (hour) parts.minuteOfDay = minuteOfDay(groups);
  if (groups.noon) parts.minuteOfDay = 12 * 60;
  if (groups.midnight) parts.minuteOfDay = 0;
  if (groups.second) parts.second = Number(groups.second);
  // Jan-24 is a month of 2024 in one table and a day of January in another.
  if (yearOrDay) return [parts, { month: parts.month, day: Number(yearOrDay) }].filter(isOnCalendar);
  if (groups.unknownMonth) return Array.from({ length: 12 }, (_, index) => ({ ...parts, month: index + 1 }));
  // With no a.m. or p.m., 2:30 may be in the afternoon.
  const isOpenHour = /^[1-9]$|^1[01]$/.test(hour ?? '') && !groups.meridiem && !groups.dayPart;
  if (isOpenHour) return [parts, { ...parts, minuteOfDay: minuteOfDay(groups) + 12 * 60 }];
  if (!either) return [parts].filter(isOnCalendar);
  const dayFirst = { ...parts, day: Number(either), month: Number(other) };
  const monthFirst = { ...parts, day: Number(other), month: Number(either) };
  return [dayFirst, monthFirst].filter(isOnCalendar);
}

function mentionsOf(match: RegExpExecArray): DateMention[] {
  const groups: Groups = match.groups ?? {};
  const ends = [groups];
  if (groups.lastDay) ends.push({ ...groups, day: groups.lastDay });
  if (groups.lastMonth) ends.push({ ...groups, month: groups.lastMonth });
  const mentions = ends.map((end) => ({ ...spanOf(match), readings: readingsOf(end) }));
  return mentions.every(({ readings }) => readings.length > 0) ? mentions : [];
}

/** Finds dates, quarters and times of day in folded text. A year alone is left to be read as a number. */
export function findDates(text: string): DateMention[] {
  let rest = text;
  return DATE_FORMS.flatMap((form) => {
    const mentions = [...rest.matchAll(form)].flatMap(mentionsOf);
    rest = blank(rest, mentions);
    return mentions;
  });
}

/** Finds months named with no day or year, in text from which the dates have been taken. */
export function findLoneMonths(text: string): DateMention[] {
  const mentions = [...text.matchAll(LONE_MONTH)].flatMap(mentionsOf);
  return mentions.filter(({ end }) => !isWordLetter(text[end]));
}

/** Finds what may be dates or times, such as 05.30 and 3/14, in the text with and without its certain dates. */
export function findPossibleDates(undated: string, prose: string): DateMention[] {
  const matches = POSSIBLE_DATE_FORMS.flatMap((form) => [...undated.matchAll(form)]);
  return [...matches, ...OVERLAPPING_FORMS.flatMap((form) => [...prose.matchAll(form)])].flatMap(mentionsOf);
}

/** Finds runs of months, such as April to June, with their lengths. */
export function findMonthRanges(text: string): (Span & { months: number })[] {
  const matches = MONTH_RANGES.flatMap((form) => [...text.matchAll(form)]);
  return matches.flatMap((match) => {
    const [first, last] = match.slice(1).map((month) => monthNamed(month) ?? Number(month));
    return first && last ? [{ ...spanOf(match), months: ((last - first + 12) % 12) + 1 }] : [];
  });
}
