import type { Sample } from './corpus.ts';
import { ADDRESS, type Edit, ISO_DATE, MONTHS, matchesIn, NUMBER, QUOTATION, rewriting } from './edits.ts';
import type { Random } from './random.ts';

const UNIT_FAMILIES = [
  ['milliseconds', 'seconds', 'minutes', 'hours', 'days', 'weeks', 'months', 'years'],
  ['millisecond', 'second', 'minute', 'hour', 'day', 'week', 'month', 'year'],
  ['bytes', 'KB', 'kB', 'MB', 'GB', 'TB', 'KiB', 'MiB', 'GiB', 'TiB'],
  ['ms', 'sec', 'min'],
  ['thousand', 'million', 'billion'],
  ['%', 'percent', ' percentage points'],
  ['bit', 'byte'],
  ['bits', 'kilobits'],
  ['Mbps', 'Gbps'],
];
const MEASURE = new RegExp(String.raw`(?<![\w.])(\d[\d,.]*[ -]?)(${UNIT_FAMILIES.flat().join('|')})(?![a-z])`, 'g');
const WRITTEN_DATE = new RegExp(String.raw`\b(${MONTHS.join('|')})((?: \d\d?(?:st|nd|rd|th)?,?)? 20\d\d)\b`, 'g');
const PLAIN_WORDS = /(?<= )[a-z]+(?: [a-z]+){4,7}(?= )/g;
const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten'.split(' ');
const FOREIGN_WORDS = ['never', 'always', 'rarely', 'cheapest', 'safely', 'legacy', 'unlimited'];

/** Whether the passage holds these digits as a number of their own, or their word. */
function holdsNumber(passage: string, written: string): boolean {
  const digits = written.replaceAll(',', '');
  const numbers: string[] = passage.replace(/(?<=\d),(?=\d{3})/g, '').match(/\d+(?:\.\d+)*/g) ?? [];
  const word = NUMBER_WORDS[Number(digits)];
  return numbers.includes(digits) || (word !== undefined && new RegExp(`\\b${word}\\b`, 'i').test(passage));
}

/** The slips that a writer makes: one digit wrong, a zero too many, two digits swapped, a figure doubled. */
function slips(written: string, random: Random): string[] {
  const place = random.pick([...written.matchAll(/\d/g)])?.index ?? 0;
  const digit = (Number(written[place]) + 1 + random.below(9)) % 10;
  const changed = [written.slice(0, place) + digit + written.slice(place + 1), written.replace(/(\d)(\d)/, '$2$1')];
  if (/^[1-9]\d*$/.test(written)) changed.push(`${written}0`, `${Number(written) * 2}`, `${Number(written) + 1}`);
  return changed.filter((number) => number !== written && !/^0[\d,]/.test(number));
}

const changedNumber = rewriting(NUMBER, ([written], random, { passage }) =>
  random.pick(slips(written, random).filter((number) => !holdsNumber(passage, number))),
);

const changedUnit = rewriting(MEASURE, ([, number = '', unit = ''], random) => {
  const family = UNIT_FAMILIES.find((units) => units.includes(unit)) ?? [];
  const synonyms = [unit.toLowerCase(), ...(family.includes('%') ? ['%', 'percent'] : [])];
  const other = random.pick(family.filter((candidate) => !synonyms.includes(candidate.toLowerCase())));
  // Zero is the same in every unit.
  return Number(number) === 0 ? undefined : number + other;
});

const changedIsoDate = rewriting(ISO_DATE, ([, year, month, day], random, { passage }) => {
  const next = (part: string | undefined, limit: number) => String((Number(part) % limit) + 1).padStart(2, '0');
  const dates = [`${Number(year) + 1}-${month}-${day}`, `${year}-${next(month, 12)}-${day}`];
  return random.pick([...dates, `${year}-${month}-${next(day, 28)}`].filter((date) => !passage.includes(date)));
});

const changedWrittenDate = rewriting(WRITTEN_DATE, ([, month, rest = ''], random, { passage }) => {
  const otherYear = month + rest.replace(/\d{4}/, (year) => String(Number(year) - 1));
  return random.pick([otherYear, random.pick(MONTHS) + rest].filter((date) => !passage.includes(date)));
});

function alterWords(quoted: string, random: Random): string {
  const words = quoted.split(' ');
  const replaces = random.below(2);
  const place = replaces ? random.below(words.length) : Math.ceil(words.length / 2);
  return words.toSpliced(place, replaces, random.pick(FOREIGN_WORDS) ?? '').join(' ');
}

const alteredQuotation = rewriting(QUOTATION, ([, quoted = ''], random) => `"${alterWords(quoted, random)}"`);
const misquotedWords = rewriting(PLAIN_WORDS, ([words], random) => `“${alterWords(words, random)}”`);

function otherPassage({ passage, document }: Sample, random: Random): string | undefined {
  return random.pick(document.filter((other) => other !== passage));
}

const inventedQuotation: Edit = (sample, random) => {
  const words = random.pick(otherPassage(sample, random)?.match(PLAIN_WORDS) ?? []);
  if (!words || sample.passage.toLowerCase().includes(words)) return undefined;
  return { sentence: `${sample.sentence} The authors add that "${words}".`, passages: [sample.passage] };
};

const alteredUrl = rewriting(ADDRESS, ([url], random, { passage }) => {
  const altered = [
    `${url.replace(/\/$/, '')}/overview`,
    url.replace('://', '://docs.'),
    url.replace(/\w(\/?)$/, 'q$1'),
  ];
  return random.pick(altered.filter((address) => !passage.includes(address)));
});

const inventedUrl: Edit = ({ sentence, passage }, random) => {
  const site = random.pick(['https://example.org', 'www.example.com', 'docs.example.net']);
  const page = random.pick(sentence.match(/[a-z]{4,}/g) ?? []) ?? 'guide';
  return { sentence: `${sentence} See ${site}/${page}.`, passages: [passage] };
};

/** What a swapped citation leaves for code to see, decided by plain search of the other passage. */
type Trace = 'absent fact' | 'shared facts' | 'no fact';

function traceOf(sentence: string, other: string): Trace {
  const numbers = matchesIn(sentence, NUMBER).map(([number]) => holdsNumber(other, number));
  const texts = [ADDRESS, ISO_DATE, QUOTATION].flatMap((pattern) => matchesIn(sentence, pattern));
  const held = [
    ...numbers,
    ...texts.map(([text]) => other.toLowerCase().includes(text.replaceAll('"', '').toLowerCase())),
  ];
  if (held.includes(false)) return 'absent fact';
  return held.length > 0 || /\d/.test(sentence) ? 'shared facts' : 'no fact';
}

function swappedCitation(trace: Trace): Edit {
  return (sample, random) => {
    const other = otherPassage(sample, random);
    return other && traceOf(sample.sentence, other) === trace
      ? { sentence: sample.sentence, passages: [other] }
      : undefined;
  };
}

const misplacedNumber = rewriting(NUMBER, ([written], random, { passage }) => {
  const others = matchesIn(passage, NUMBER).filter(([number]) => number !== written);
  return random.pick(others)?.[0];
});

export const FAULTS: Record<string, Edit> = {
  changedNumber,
  changedUnit,
  changedDate: (sample, random) => changedWrittenDate(sample, random) ?? changedIsoDate(sample, random),
  swappedCitation: swappedCitation('absent fact'),
  alteredQuotation: (sample, random) => alteredQuotation(sample, random) ?? misquotedWords(sample, random),
  inventedQuotation,
  alteredUrl,
  inventedUrl,
};

/** Faults that leave every figure and quotation in place. Code catches one only by luck. */
export const FAULTS_FOR_A_MODEL: Record<string, Edit> = {
  swappedCitationWithNoFact: swappedCitation('no fact'),
  swappedCitationWithNoAbsentFigure: swappedCitation('shared facts'),
  negation: rewriting(/\b(?:is|are|will|must|should)(?= (?!not))/g, ([verb]) => `${verb} not`),
  misplacedNumber,
};
