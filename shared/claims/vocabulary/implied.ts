import { type Entry, Lexicon } from '../lexicon.ts';
import { HOUR, MONTH, PERCENT, POINT, type Unit, WEEK } from './units.ts';

type Implied = { value: number; unit?: Unit };

function months(value: number): Implied {
  return { value, unit: MONTH };
}

const GERMAN_COUNTS = 'ein zwei drei vier fünf sechs sieben acht neun zehn elf zwölf'.split(' ');
const GERMAN_SPANS: Record<string, Implied> = {
  stündig: { value: 1, unit: HOUR },
  tägig: { value: 24, unit: HOUR },
  wöchig: { value: 1, unit: WEEK },
  monatig: months(1),
  jährig: months(12),
};

/** German closes a length of time up into one adjective: dreijährige. */
function germanDurations(): Entry<Implied>[] {
  return Object.entries(GERMAN_SPANS).flatMap(([stem, { value, unit }]) =>
    GERMAN_COUNTS.map((word, index): Entry<Implied> => {
      const spellings = ['', 'e', 'em', 'en', 'er', 'es'].map((ending) => word + stem + ending);
      return [spellings.join(','), { value: value * (index + 1), unit }];
    }),
  );
}

/** Scale words that count one of themselves with no article: "mil personas". */
export const LONE_SCALES = new Lexicon<number>([
  ['hundert', 100],
  ['mil, mille, tausend, ألف', 1e3],
  ['zehntausend', 1e4],
  ['hunderttausend', 1e5],
  ['viertelmillion', 250_000],
  ['مليون', 1e6],
  ['مليار', 1e9],
]);

/** Words that give a quantity without a numeral. They support a figure and never claim one. */
export const IMPLIED = new Lexicon<Implied>([
  ['year to, year ended, year ending, past year, last year, annually, yearly, year-long, yearlong', months(12)],
  ['year-on-year, year-over-year', months(12)],
  ['y/y, yoy, y-o-y, year on year, year over year, a year earlier, a year ago, ttm, ltm, p.a.', months(12)],
  ['vorjahresmonat, sur un an, interanual, 同比, 前年同月比', months(12)],
  ['half-year, half year, semi-annual, semiannual, semi-annually, halbjahr, halbjährlich, semestre', months(6)],
  ['quarter ended, quarter ending, quarter to, quarterly, vierteljährlich', months(3)],
  ['biennial, biennially, عامين, سنتين, عامان, سنتان', months(24)],
  ...germanDurations(),
  ['一年半, 1年半', months(18)],
  ['half a point, half-point, half point', { value: 0.5, unit: POINT }],
  ['quarter-point, quarter point', { value: 0.25, unit: POINT }],
  ['one-half of one percent', { value: 0.5, unit: PERCENT }],
  ['phase i, stage i, grade i, class i, type i, part i, title i, annex i', { value: 1 }],
  ['order of magnitude', { value: 10 }],
  ['شهرين, شهران', months(2)],
  ['fortnight, fortnightly, أسبوعين', { value: 2, unit: WEEK }],
  ['يومين', { value: 48, unit: HOUR }],
  ['ساعتين', { value: 2, unit: HOUR }],
  ['around the clock, round the clock, round-the-clock, rund um die uhr', { value: 24, unit: HOUR }],
  ['9M, first three quarters, 前三季度, 1-3q, q1-q3, q1-3', months(9)],
  ['quarter-century, quarter century, quarter of a century, vierteljahrhundert', months(300)],
  ['half-century, half century, half a century', months(600)],
  ['a century, century-long', months(1200)],
  ['per hundred', { value: 100 }],
  ['‰, per thousand, per mille, pour mille, por mil', { value: 1e3 }],
  ['per hundred thousand', { value: 1e5 }],
  ['ppm, per million', { value: 1e6 }],
  ['two fifths, two-fifths', { value: 40, unit: PERCENT }],
  ['three fifths, three-fifths', { value: 60, unit: PERCENT }],
  ['four fifths, four-fifths', { value: 80, unit: PERCENT }],
]);
