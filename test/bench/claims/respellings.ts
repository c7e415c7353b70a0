import { ADDRESS, type Edit, ISO_DATE, MONTHS, QUOTATION, rewriting } from './edits.ts';

const WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const SHORT_UNITS: Record<string, string> = { second: 's', minute: 'min', hour: 'h', millisecond: 'ms' };
const LONG_UNITS: Record<string, string> = { KB: 'kilobytes', MB: 'megabytes', GB: 'gigabytes', GiB: 'gibibytes' };
const SMALLER_UNITS: Record<string, [number, string]> = {
  second: [1000, 'milliseconds'],
  minute: [60, 'seconds'],
  hour: [60, 'minutes'],
  day: [24, 'hours'],
  year: [12, 'months'],
};
const QUOTATION_MARKS = ['“”', '„“', '«»', '「」', '‘’'];
const WHOLE_NUMBER = /(?<= )\d+(?= |[.,]$|, )/g;
const DURATION = /(?<= )(\d+) (millisecond|second|minute|hour|day|year)s?\b/g;

function inDigitsFrom(zero: number, number: string): string {
  return number.replace(/\d/g, (digit) => String.fromCharCode(zero + Number(digit)));
}

/** Changes of spelling that keep a real sentence true to its passage. */
export const RESPELLINGS: Record<string, Edit> = {
  unchanged: ({ sentence, passage }) => (/[\d"]/.test(sentence) ? { sentence, passages: [passage] } : undefined),
  numberAsWord: rewriting(WHOLE_NUMBER, ([number]) => WORDS[Number(number)]),
  otherDigits: rewriting(WHOLE_NUMBER, ([number], random) => inDigitsFrom(random.below(2) ? 0xff10 : 0x0660, number)),
  thousands: rewriting(/(?<= )(?:[1-9]\d{0,2}(?:,\d{3})+|(?!19|20)[1-9]\d{3,8})(?= |\.$)/g, ([number], random) =>
    Number(number.replaceAll(',', '')).toLocaleString(random.pick(['en-US', 'de-DE', 'fr-FR', 'de-CH'])),
  ),
  scale: rewriting(
    /(?<= )([1-9]\d{0,2}),?000(?= |\.$)/g,
    ([, count], random) => count + (random.below(2) ? 'k' : ' thousand'),
  ),
  shortUnit: rewriting(DURATION, ([, number, unit = '']) => SHORT_UNITS[unit] && `${number} ${SHORT_UNITS[unit]}`),
  longUnit: rewriting(/(?<= )(\d+) ?(KB|MB|GB|GiB)\b/g, ([, number, unit = '']) => `${number} ${LONG_UNITS[unit]}`),
  conversion: rewriting(DURATION, ([, number, unit = '']) => {
    const smaller = SMALLER_UNITS[unit];
    return smaller && `${Number(number) * smaller[0]} ${smaller[1]}`;
  }),
  percent: rewriting(/(?<=\d)%/g, (_match, random) => random.pick([' percent', ' per cent', ' Prozent', ' %'])),
  hedgedRounding: rewriting(/(?<= )(?!19|20)[1-9]\d{2,5}(?= [a-z])/g, ([number]) => {
    return `about ${Number(Number(number).toPrecision(2))}`;
  }),
  date: rewriting(ISO_DATE, ([, year, month, day], random) => {
    const [name, dayNumber] = [MONTHS[Number(month) - 1], Number(day)];
    const spellings = [`${dayNumber} ${name} ${year}`, `${name} ${dayNumber}, ${year}`, `${name} ${year}`];
    return name && random.pick([...spellings, `${day}.${month}.${year}`, `${year}年${Number(month)}月${dayNumber}日`]);
  }),
  quotationMarks: rewriting(QUOTATION, ([, quoted], random) => {
    const [open, close] = random.pick(QUOTATION_MARKS) ?? '""';
    return `${open}${quoted}${close}`;
  }),
  shortenedQuotation: rewriting(
    /(?<= )([a-z]+ [a-z]+) [a-z]+ [a-z]+ ([a-z]+ [a-z]+)(?= )/g,
    ([, head, tail], random) => {
      return `“${head} ${random.pick(['…', '...', '[…]', '[the service]'])} ${tail},”`;
    },
  ),
  urlWithoutScheme: rewriting(ADDRESS, ([url]) => url.replace(/^https?:\/\//, '')),
};
