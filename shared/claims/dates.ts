import { blank, isWordLetter, type Span, spanOf } from './text.ts';
import { MONTH_NAMES, ORDINALS } from './vocabulary/calendar.ts';

const PARTS = ['year', 'half', 'quarter', 'month', 'day', 'minuteOfDay'] as const;

export type DateParts = Partial<Record<(typeof PARTS)[number], number>>;

/** A date has several readings when its spelling is ambiguous, as 01/02/2024 is. */
export type DateMention = Span & { readings: DateParts[] };

type Groups = Record<string, string | undefined>;

const MONTHS = new Map(
  MONTH_NAMES.flatMap((names, index) => names.split(' ').map((name): [string, number] => [name, index + 1])),
);
const ORDINAL_PATTERNS = ORDINALS.map((words) => new RegExp(`^(?:${words})$`, 'i'));

const START = String.raw`(?<![a-zà-ÿ\d]|\d[.,])`;
const END = String.raw`(?![a-zà-ÿ\d%]|[.,:]\d{1,3}(?!\d))`;
const MONTH = `(?<name>${[...MONTHS.keys()].join('|')})(?![a-zà-ÿ])`;
const SUFFIX = String.raw`(?:st|nd|rd|th|er|\.)?`;
const DAY = String.raw`(?<day>\d{1,2})${SUFFIX}`;
const LAST_DAY = String.raw`(?: ?(?:-|to|and|bis|und|au|et|al|y) ?(?<lastDay>\d{1,2})${SUFFIX})?`;
const YEAR = String.raw`(?<year>(?:1[5-9]|2[01])\d\d)`;
const OF_YEAR = String.raw`(?:\.?,?[\s-]?(?:of |de |del |من عام |عام )?${YEAR})`;
const ORDINAL = ORDINALS.join('|');
const CJK_YEAR = `(?:${YEAR} ?[年년]度?の? ?)?`;

/** Longer forms come first, and each form takes its text away from those after it. */
const FORMS: readonly RegExp[] = [
  String.raw`${START}${YEAR}(?<mark>[-/.])(?<month>\d\d?)\k<mark>(?<day>\d\d?)(?:T(?=\d)|${END})`,
  String.raw`${START}(?<either>\d\d?)(?<mark>[-/.])(?<other>\d\d?)\k<mark>${YEAR}${END}`,
  String.raw`${START}(?<either>\d\d?)/(?<other>\d\d?)/(?<year>\d\d)${END}`,
  String.raw`${CJK_YEAR}(?<!\d)(?<month>\d\d?) ?[月월](?: ?(?<day>\d\d?) ?[日号일])?`,
  String.raw`${START}${DAY}${LAST_DAY}[\s-]?(?:of |de )?${MONTH}${OF_YEAR}${END}`,
  String.raw`${START}${MONTH}\.?\s(?:the )?${DAY}${LAST_DAY}${OF_YEAR}?(?<!\.)${END}`,
  String.raw`${START}${DAY}${LAST_DAY}\s(?:of |de )?${MONTH}`,
  `${START}${MONTH}${OF_YEAR}${END}`,
  String.raw`${START}${YEAR}-(?<month>0[1-9]|1[0-2])(?!-\d)${END}`,
  `${START}(?<month>0[1-9]|1[0-2])/${YEAR}${END}`,
  `${START}(?:${YEAR}[ -]?)?Q(?<quarter>[1-4])(?![ /-]?(?:19|20)\\d\\d)${END}`,
  `${START}[QT](?<quarter>[1-4])${OF_YEAR}${END}`,
  `${START}H(?<half>[12])${OF_YEAR}${END}`,
  String.raw`${START}(?<quarter>${ORDINAL})\.?[ -](?:quarter|quartals?|trimestre)${OF_YEAR}?${END}`,
  String.raw`${START}(?<half>${ORDINAL})\.?[ -](?:half|halbjahr|semestre)${OF_YEAR}${END}`,
  `${CJK_YEAR}第?(?<quarter>[1-4一二三四])(?:季度|四半期)`,
  `${CJK_YEAR}(?<half>[上下])半[年期]`,
  `الربع (?<quarter>${ORDINAL})${OF_YEAR}?`,
  String.raw`${START}(?<hour>\d\d?)(?:[:.](?<minute>[0-5]\d))? ?(?<meridiem>[ap])(?:m|\.m\.)${END}`,
  String.raw`${START}(?<!:)(?<hour>[01]?\d|2[0-3]):(?<minute>[0-5]\d)(?!:?\d)`,
].map((source) => new RegExp(source, 'gi'));

const LONE_MONTH = new RegExp(`${START}${MONTH}`, 'gi');

function monthNamed(name: string): number | undefined {
  const capitalised = name.charAt(0) + name.slice(1).toLowerCase();
  return MONTHS.get(name.toLowerCase()) ?? MONTHS.get(capitalised);
}

function ordinalOf(word: string): number {
  return ORDINAL_PATTERNS.findIndex((pattern) => pattern.test(word)) + 1;
}

function minuteOfDay({ hour, minute = '0', meridiem }: Groups): number {
  const afternoon = meridiem?.toLowerCase() === 'p' ? 12 : 0;
  const hours = meridiem ? (Number(hour) % 12) + afternoon : Number(hour);
  return hours * 60 + Number(minute);
}

function isOnCalendar({ month = 1, day = 1 }: DateParts): boolean {
  return month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

function readingsOf(groups: Groups): DateParts[] {
  const { year, half, quarter, name, month, day, either, other, hour } = groups;
  const parts: DateParts = {};
  if (year) parts.year = Number(year) + (year.length === 2 ? 2000 : 0);
  if (half) parts.half = ordinalOf(half);
  if (quarter) parts.quarter = ordinalOf(quarter);
  if (name) parts.month = monthNamed(name) ?? 0;
  if (month) parts.month = Number(month);
  if (day) parts.day = Number(day);
  if (hour) parts.minuteOfDay = minuteOfDay(groups);
  if (!either) return [parts].filter(isOnCalendar);
  const dayFirst = { ...parts, day: Number(either), month: Number(other) };
  const monthFirst = { ...parts, day: Number(other), month: Number(either) };
  return [dayFirst, monthFirst].filter(isOnCalendar);
}

function mentionsOf(match: RegExpExecArray): DateMention[] {
  const groups: Groups = match.groups ?? {};
  const ends = groups.lastDay ? [groups, { ...groups, day: groups.lastDay }] : [groups];
  const mentions = ends.map((end) => ({ ...spanOf(match), readings: readingsOf(end) }));
  return mentions.every(({ readings }) => readings.length > 0) ? mentions : [];
}

/** Finds dates, quarters and times of day in folded text. A year alone is left to be read as a number. */
export function findDates(text: string): DateMention[] {
  let rest = text;
  return FORMS.flatMap((form) => {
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

function agrees(claimed: DateParts, found: DateParts, years: ReadonlySet<number>): boolean {
  const quarter = found.quarter ?? (found.month && Math.ceil(found.month / 3));
  const implied = { ...found, quarter, half: found.half ?? (quarter && Math.ceil(quarter / 2)) };
  // A passage often names its year once and leaves it off the dates that follow.
  if (claimed.year && years.has(claimed.year)) implied.year ??= claimed.year;
  return PARTS.every((part) => claimed[part] === undefined || claimed[part] === implied[part]);
}

/** A claim may say less than the passage (March 2026 for 3 March 2026), never more. */
export function isDateSupported(claim: DateMention, found: readonly DateParts[], years: ReadonlySet<number>): boolean {
  return claim.readings.some((claimed) => found.some((parts) => agrees(claimed, parts, years)));
}
