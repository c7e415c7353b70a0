import { type Entry, Lexicon } from '../lexicon.ts';
import { DAY_WORDS } from './calendar.ts';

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
  [200, 100, 'doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos'],
  [200, 100, 'zweihundert dreihundert vierhundert fünfhundert sechshundert siebenhundert achthundert neunhundert'],
  [100, 100, 'ciento مئتين,مائتين ثلاثمائة,ثلاثمئة أربعمائة,أربعمئة خمسمائة,خمسمئة'],
  [2, 1, '二,两,兩 三 四 五 六 七 八 九'],
  [3, 1, 'ثلاث,ثلاثة أربع,أربعة خمس,خمسة ست,ستة سبع,سبعة ثماني,ثمانية تسع,تسعة عشر,عشرة'],
  [
    20,
    10,
    'عشرين,عشرون ثلاثين,ثلاثون أربعين,أربعون خمسين,خمسون ستين,ستون سبعين,سبعون ثمانين,ثمانون تسعين,تسعون مئة,مائة',
  ],
];

const WEAK_WORDS: readonly Series[] = [
  [1, 1, DAY_WORDS.join(' ')],
  [1, 1, 'erste,ersten zweite,zweiten dritte,dritten vierte,vierten fünfte,fünften sechste,sechsten'],
  [1, 1, 'premier,première deuxième troisième quatrième cinquième sixième septième huitième neuvième dixième'],
  [1, 1, 'primer,primero,primera segunda tercer,tercero,tercera cuarto,cuarta quinto,quinta sexto,sexta'],
  [2, 1, 'doubling,doubles,verdoppelt,doublé,duplicó tripling,trebled,verdreifacht,triplé,triplicó'],
  [6, 1, 'sixfold sevenfold eightfold ninefold'],
  [2, 1, 'II III IV'],
  [6, 1, 'VI VII VIII IX'],
  [11, 1, 'XI XII XIII XIV XV,XVe XVI,XVIe XVII,XVIIe XVIII,XVIIIe XIX,XIXe XX,XXe XXI,XXIe'],
  [1.5, 1, 'anderthalb,eineinhalb zweieinhalb dreieinhalb viereinhalb'],
  [2e3, 1, 'ألفي,ألفين'],
  [2e6, 1, 'مليونين,مليوني'],
  [2e9, 1, 'مليارين,ملياري'],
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

function arabicTeens(): Entry<NumberWord>[] {
  const ones = 'أحد,إحدى اثنا,اثني,اثنتا,اثنتي ثلاث,ثلاثة أربع,أربعة خمس,خمسة ست,ستة سبع,سبعة ثماني,ثمانية تسع,تسعة';
  return ones.split(' ').map((words, index) => {
    const spellings = words.split(',').flatMap((word) => [`${word} عشر`, `${word} عشرة`]);
    return [spellings.join(','), { value: 11 + index }];
  });
}

export const NUMBER_WORDS = new Lexicon<NumberWord>([
  ...CARDINALS.flatMap((series) => seriesEntries(series, false)),
  ...WEAK_WORDS.flatMap((series) => seriesEntries(series, true)),
  ...germanCompounds(),
  ...arabicTeens(),
  ['a, A, an, An, ein, eine, einem, einen, einer, eines, un, Un, une, una', { value: 1, weak: true, article: true }],
  ['half a, half an, halbe, halben, demi, medio, media, 半, نصف', { value: 0.5, weak: true, article: true }],
  ['a quarter of a, a quarter of an, a quarter', { value: 0.25, weak: true, article: true }],
]);

export const SCALES = new Lexicon<number>([
  ['十', 10],
  ['dozen, dutzend', 12],
  ['hundred, hundert, 百', 100],
  ['k, K, thousand, thousands, tausend, tsd, tsd., mille, mil, 千, 천, тыс., ألف, ألفا, آلاف', 1e3],
  ['ths, thous., milliers', 1e3],
  ['万, 萬, 만', 1e4],
  ['lakh, lakhs', 1e5],
  ['m, M, mn, Mn, mill., MM, mln, million, millions, millionen, mio, mio., millón, millones, milioni, milhões', 1e6],
  ['млн, مليون, مليونا, ملايين', 1e6],
  ['crore, crores, cr, Cr', 1e7],
  ['亿, 億, 억', 1e8],
  ['b, B, bn, Bn, bln, billion, billions, milliarde, milliarden, mrd, mrd., milliard, milliards, Md, Mds, Mrd', 1e9],
  ['BN, mia., bil, bil., miliardi, bilhões, млрд, مليار, مليارا, مليارات', 1e9],
  ['T, TN, tril, tn, trn, trillion, trillions, billionen, bio., billón, billones, 兆, 조, трлн, تريليون', 1e12],
]);

/** Shares in words, as percentages. Like weak words, they only support figures. */
export const SHARES = new Lexicon<number>([
  ['half, halved, halve, halving, jeder zweite, jede zweite, halbiert, hälfte, moitié, mitad, 一半, 半数, نصف', 50],
  ['a third, one third, one-third, one in three, ein drittel, un tiers, un tercio, 三分之一, 3分の1, ثلث', 100 / 3],
  [
    'two thirds, two-thirds, two in three, zwei drittel, deux tiers, dos tercios, 三分之二, 3分の2, ثلثي, ثلثا',
    200 / 3,
  ],
  ['a quarter, one quarter, one-quarter, one in four, ein viertel, un quart, una cuarta parte, 四分之一, 4分の1', 25],
  ['three quarters, three-quarters, three in four, drei viertel, trois quarts, 四分之三', 75],
  ['a fifth, one fifth, one-fifth, one in five, ein fünftel, 五分之一', 20],
  ['jeder dritte, jede dritte, jedes dritte, every third, le tiers, una tercera parte, drittel', 100 / 3],
  ['jeder vierte, jede vierte, jedes vierte, every fourth, le quart', 25],
  ['jeder fünfte, jede fünfte, jedes fünfte, every fifth, un cinquième, una quinta parte', 20],
  ['jeder zehnte, jede zehnte, jedes zehnte, every tenth, un dixième, una décima parte', 10],
  ['a tenth, one tenth, one-tenth, one in ten, ein zehntel, 十分之一', 10],
]);

/** Everyday terms whose digits state no figure, and idioms that only look like one. */
export const NOT_FIGURES = new Lexicon<true>([
  [
    'co2, co2e, covid-19, sars-cov-2, b2b, b2c, p2p, 2D, 3D, 24/7, twenty-foot equivalent, tier 1, i18n, 十分, 万一, 千万不',
    true,
  ],
]);
