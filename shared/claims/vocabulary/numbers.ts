import { type Entry, Lexicon } from '../lexicon.ts';

/** A weak word is as often ordinary prose ("a", "first", "once"): it can support a figure but never claims one. */
export type NumberWord = { value: number; weak?: boolean; article?: boolean };

const GERMAN_ONES = 'ein zwei drei vier fünf sechs sieben acht neun'.split(' ');
const GERMAN_TENS = 'zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig';

/** The first value, the step, and the words in order. */
type Series = readonly [first: number, step: number, words: string];

const CARDINALS: readonly Series[] = [
  [0, 1, 'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen'],
  [16, 1, 'sixteen seventeen eighteen nineteen'],
  [20, 10, 'twenty thirty forty fifty sixty seventy eighty ninety'],
  [1, 1, 'eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn'],
  [17, 1, 'siebzehn achtzehn neunzehn'],
  [20, 10, GERMAN_TENS],
  [2, 1, 'deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze'],
  [20, 10, 'vingt trente quarante cinquante soixante soixante-dix quatre-vingt,quatre-vingts'],
  [1, 1, 'uno dos tres cuatro cinco seis siete ocho nueve diez'],
  [12, 1, 'doce trece catorce quince dieciséis diecisiete dieciocho diecinueve veinte veintiuno veintidós'],
  [23, 1, 'veintitrés veinticuatro veinticinco veintiséis veintisiete veintiocho veintinueve'],
  [30, 10, 'treinta cuarenta cincuenta sesenta setenta ochenta noventa cien'],
  [2, 1, '二,两,兩 三 四 五 六 七 八 九'],
  [3, 1, 'ثلاث,ثلاثة أربع,أربعة خمس,خمسة ست,ستة سبع,سبعة ثماني,ثمانية تسع,تسعة عشر,عشرة'],
  [20, 10, 'عشرين,عشرون ثلاثين,ثلاثون أربعين,أربعون خمسين,خمسون'],
];

const WEAK_WORDS: readonly Series[] = [
  [1, 1, 'first second third fourth fifth sixth seventh eighth ninth tenth'],
  [1, 1, 'single twice,double,doubled,twofold triple,tripled,threefold quadrupled,fourfold fivefold'],
  [0, 1, '零,〇 一'],
  [10, 1, 'tenfold once'],
  [16, 1, 'seize'],
];

function seriesEntries([first, step, words]: Series, weak: boolean): Entry<NumberWord>[] {
  return words.split(' ').map((word, index) => [word, { value: first + index * step, weak }]);
}

function germanCompounds(): Entry<NumberWord>[] {
  return GERMAN_TENS.split(' ').flatMap((tens, index) => {
    const words = GERMAN_ONES.map((ones) => `${ones}und${tens}`);
    return seriesEntries([21 + index * 10, 1, words.join(' ')], false);
  });
}

export const NUMBER_WORDS = new Lexicon<NumberWord>([
  ...CARDINALS.flatMap((series) => seriesEntries(series, false)),
  ...WEAK_WORDS.flatMap((series) => seriesEntries(series, true)),
  ...germanCompounds(),
  ['a, A, an, An, ein, eine, einem, einen, einer, eines, un, Un, une, una', { value: 1, weak: true, article: true }],
  ['half a, half an, halbe, halben, demi, medio, media, 半, نصف', { value: 0.5, weak: true, article: true }],
  ['a quarter of a, a quarter of an', { value: 0.25, weak: true, article: true }],
]);

export const SCALES = new Lexicon<number>([
  ['十', 10],
  ['dozen, dutzend', 12],
  ['hundred, hundert, 百', 100],
  ['k, K, thousand, thousands, tausend, tsd, tsd., mille, mil, 千, 천, тыс., ألف, ألفا, آلاف', 1e3],
  ['万, 萬, 만', 1e4],
  ['lakh, lakhs', 1e5],
  ['m, M, mn, MM, mln, million, millions, millionen, mio, mio., millón, millones, milioni, milhões', 1e6],
  ['млн, مليون, مليونا, ملايين', 1e6],
  ['crore, crores', 1e7],
  ['亿, 億, 억', 1e8],
  ['b, B, bn, Bn, bln, billion, billions, milliarde, milliarden, mrd, mrd., milliard, milliards, Md, Mds', 1e9],
  ['miliardi, bilhões, млрд, مليار, مليارا, مليارات', 1e9],
  ['T, tn, trn, trillion, trillions, billionen, bio., billón, billones, 兆, 조, трлн, تريليون', 1e12],
]);

/** Shares in words, as percentages. Like weak words, they only support figures. */
export const SHARES = new Lexicon<number>([
  ['half, halved, hälfte, moitié, mitad, 一半, 半数, نصف', 50],
  ['a third, one third, one-third, one in three, ein drittel, un tiers, un tercio, 三分之一', 100 / 3],
  ['two thirds, two-thirds, two in three, zwei drittel, deux tiers, dos tercios, 三分之二', 200 / 3],
  ['a quarter, one quarter, one-quarter, one in four, ein viertel, un quart, 四分之一', 25],
  ['three quarters, three-quarters, three in four, drei viertel, trois quarts, 四分之三', 75],
  ['a fifth, one fifth, one-fifth, one in five, ein fünftel, 五分之一', 20],
  ['a tenth, one tenth, one-tenth, one in ten, ein zehntel, 十分之一', 10],
]);

/** Everyday terms whose digits state no figure, and idioms that only look like one. */
export const NOT_FIGURES = new Lexicon<true>([
  ['co2, co2e, covid-19, sars-cov-2, b2b, b2c, p2p, 2D, 3D, 24/7, i18n, a11y, 十分, 万一, 千万不', true],
]);
