import { type Entry, Lexicon } from '../lexicon.ts';
import { CURRENCIES } from './currencies.ts';

/** Units of one dimension convert through `factor`, their size in the dimension's base unit. */
export type Unit = { dimension: string; factor: number };

type Sizes = readonly Entry<number>[];

const DAY = 86_400;
const YEAR = 365 * DAY;

const DIMENSIONS: Record<string, Sizes> = {
  percent: [
    ['%, percent, per cent, pct, percentage, prozent, pour cent, por ciento, per cento, por cento, procent', 1],
    ['パーセント, 퍼센트, процентов, процента, في المئة, في المائة, بالمئة, بالمائة', 1],
    ['割, 成', 10],
    ['‰, per mille, promille', 0.1],
  ],
  points: [
    ['percentage point, percentage points, percentage-point, pp, ppt, prozentpunkte, prozentpunkten', 1],
    ['prozentpunkt, points de pourcentage, point de pourcentage, puntos porcentuales, 个百分点, نقطة مئوية', 1],
    ['نقاط مئوية', 1],
    ['basis point, basis points, basis-point, bp, bps, basispunkte, points de base, puntos básicos, 个基点', 0.01],
  ],
  time: [
    ['ns, nanosecond, nanoseconds', 1e-9],
    ['μs, microsecond, microseconds', 1e-6],
    ['ms, msec, millis, millisecond, milliseconds, millisekunden, millisecondes, milisegundos, 毫秒, ミリ秒', 1e-3],
    ['s, sec, secs, second, seconds, sek, sekunde, sekunden, seconde, secondes, segundo, segundos, secondi', 1],
    ['秒, 초, секунд, ثانية, ثوان, ثوانٍ', 1],
    ['min, mins, minute, minutes, minuten, minuto, minutos, minuti, 分钟, 分, 분, минут, دقيقة, دقائق', 60],
    ['h, hr, hrs, hour, hours, std, stunde, stunden, heure, heures, hora, horas', 3600],
    ['小时, 个小时, 時間, 시간, часов, часа, ساعة, ساعات', 3600],
    ['d, day, days, tag, tage, tagen, jour, jours, día, días, dias, giorni, 天, 日, 日間, дней, يوم, يوما, أيام', DAY],
    ['wk, week, weeks, woche, wochen, semaine, semaines, semana, semanas, 周, 週間, أسبوع, أسبوعا, أسابيع', 7 * DAY],
    ['mo, month, months, monat, monate, monaten, mois, mes, meses, mesi, 个月, か月, ヶ月, カ月, ヵ月', YEAR / 12],
    ['개월, месяцев, شهر, شهرا, أشهر', YEAR / 12],
    ['yr, yrs, year, years, annum, jahr, jahre, jahren, ans, année, années, año, años, anos, anni', YEAR],
    ['年, 岁, 歳, 년, лет, года, سنة, سنوات, عام, عاما, أعوام', YEAR],
    ['decade, decades, jahrzehnt, jahrzehnte, jahrzehnten, décennies, décadas', 10 * YEAR],
  ],
  length: [
    ['nm, nanometre, nanometres, nanometer, nanometers, 纳米, ナノメートル', 1e-9],
    ['μm, micron, microns, micrometre, micrometres, micrometer, micrometers, 微米', 1e-6],
    ['mm, millimetre, millimetres, millimeter, millimeters, millimètres, milímetros, 毫米, ミリ', 1e-3],
    ['cm, centimetre, centimetres, centimeter, centimeters, zentimeter, centimètres, centímetros, 厘米, センチ', 0.01],
    ['m, metre, metres, meter, meters, metern, mètre, mètres, metro, metros, 米, メートル, متر, مترا, أمتار', 1],
    ['km, kilometre, kilometres, kilometer, kilometers, kilometern, kilomètres, kilómetros, 公里, 千米', 1e3],
    ['キロ, キロメートル, км, كم, كيلومتر, كيلومترا, كيلومترات', 1e3],
    ['inch, inches', 0.0254],
    ['ft, foot, feet', 0.3048],
    ['mi, mile, miles, meilen, millas, 英里', 1609.344],
  ],
  area: [
    ['m², m2, sqm, sq m, square metres, square meters, square metre, square meter, quadratmeter, quadratmetern', 1],
    ['mètres carrés, metros cuadrados, 平方米, 平方メートル, متر مربع', 1],
    ['km², km2, sq km, square kilometres, square kilometers, quadratkilometer, kilomètres carrés', 1e6],
    ['kilómetros cuadrados, 平方公里, 平方キロメートル, كيلومتر مربع', 1e6],
    ['ha, hectare, hectares, hektar, hectáreas, 公顷, ヘクタール, هكتار', 1e4],
    ['acre, acres', 4046.8564224],
    ['sq ft, square feet, square foot, square-foot', 0.09290304],
  ],
  volume: [
    ['ml, mL, millilitres, milliliters, 毫升', 1e-3],
    ['l, L, litre, litres, liter, liters, litern, litro, litros, 升, リットル, لتر', 1],
    ['m³, m3, cubic metres, cubic meters, cubic metre, cubic meter, kubikmeter, mètres cubes, metros cúbicos', 1e3],
    ['立方米, 立方メートル, متر مكعب', 1e3],
    ['bcm', 1e12],
    ['gallon, gallons', 3.785411784],
  ],
  mass: [
    ['μg, mcg, microgram, micrograms, mikrogramm, microgrammes, microgramos, 微克', 1e-6],
    ['mg, milligram, milligrams, milligramm, milligrammes, miligramos, 毫克', 1e-3],
    ['g, gram, grams, gramm, gramme, grammes, gramos, 克, グラム, غرام', 1],
    ['kg, kilo, kilos, kilogram, kilograms, kilogramm, kilogrammes, kilogramos, 公斤, 千克, キロ, キログラム', 1e3],
    ['t, ton, tons, tonne, tonnes, tonnen, metric ton, metric tons, tonelada, toneladas, 吨, トン, طن, أطنان', 1e6],
    ['kt, kilotonnes', 1e9],
    ['Mt, megatonnes, megatons', 1e12],
    ['Gt, gigatonne, gigatonnes, gigatons, gigatonnen', 1e15],
    ['lb, lbs, pound, pounds', 453.59237],
  ],
  speed: [
    ['km/h, kph, kmh', 1],
    ['mph', 1.609344],
  ],
  celsius: [['°C, ° C, ºC, ℃, C, degrees celsius, degrees c, grad celsius, 摄氏度', 1]],
  fahrenheit: [['°F, ° F, ºF, ℉, F, degrees fahrenheit, degrees f, grad fahrenheit', 1]],
  concentration: [
    ['ppm, parts per million', 1],
    ['ppb, parts per billion', 1e-3],
  ],
  // A gigabyte is 1,000 or 1,024 megabytes as the writer pleases, but a megabyte is never a mebibyte.
  bytesBy1024: [
    ['KB, kB, kb, kilobyte, kilobytes', 1],
    ['MB, mb, megabyte, megabytes', 2 ** 10],
    ['GB, gb, gigabyte, gigabytes', 2 ** 20],
    ['TB, tb, terabyte, terabytes', 2 ** 30],
  ],
  bytes: [
    ['KiB, Ki, kibibyte, kibibytes', 2 ** 10],
    ['MiB, Mi, mebibyte, mebibytes', 2 ** 20],
    ['GiB, Gi, gibibyte, gibibytes', 2 ** 30],
    ['TiB, Ti, tebibyte, tebibytes', 2 ** 40],
    ['Ko', 1e3],
    ['Mo', 1e6],
    ['Go', 1e9],
  ],
};

const BARE_DEGREES = '°, degree, degrees, grad, degré, degrés, grado, grados, 度, درجة, درجات';

type Affix = { symbols: string; words: string };

const METRIC_PREFIXES: readonly (Affix & { factor: number })[] = [
  { symbols: 'm', words: 'milli', factor: 1e-3 },
  { symbols: '', words: '', factor: 1 },
  { symbols: 'k,K', words: 'kilo,千,キロ,كيلو', factor: 1e3 },
  { symbols: 'M', words: 'mega,méga,兆,メガ,ميغا,ميجا', factor: 1e6 },
  { symbols: 'G', words: 'giga,吉,ギガ,غيغا,جيجا', factor: 1e9 },
  { symbols: 'T', words: 'tera,téra,太,テラ,تيرا', factor: 1e12 },
  { symbols: 'P', words: 'peta', factor: 1e15 },
];

const METRIC_UNITS: Record<string, Affix> = {
  power: { symbols: 'W,Wp,We', words: 'watt,watts,vatios,瓦,ワット,واط,وات' },
  energy: {
    symbols: 'Wh',
    words:
      'watt-hour,watt-hours,watt hour,watt hours,wattstunde,wattstunden,wattheure,wattheures,vatios hora,' +
      'vatios-hora,瓦时,ワット時,واط ساعة,وات ساعة',
  },
  joules: { symbols: 'J', words: 'joule,joules' },
  voltage: { symbols: 'V', words: 'volt,volts,voltios,伏,ボルト' },
  charge: { symbols: 'Ah', words: 'amp-hours,ampere-hours' },
  frequency: { symbols: 'Hz', words: 'hertz' },
  pressure: { symbols: 'Pa', words: 'pascal,pascals' },
  bytes: { symbols: 'B', words: 'byte,bytes,octets,字节,バイト' },
  bits: { symbols: 'bit,b,bps', words: 'bit,bits' },
};

function combine(prefixes: string, stems: string): string[] {
  return prefixes.split(',').flatMap((prefix) => stems.split(',').map((stem) => prefix + stem));
}

function metricEntries(dimension: string, unit: Affix): Entry<Unit>[] {
  return METRIC_PREFIXES.map(({ symbols, words, factor }) => {
    const spellings = [...combine(symbols, unit.symbols), ...combine(words, unit.words)];
    return [spellings.join(','), { dimension, factor }];
  });
}

function sizeEntries(dimension: string, sizes: Sizes): Entry<Unit>[] {
  return sizes.map(([spellings, factor]) => [spellings, { dimension, factor }]);
}

export const UNITS = new Lexicon<Unit>([
  ...Object.entries(DIMENSIONS).flatMap(([dimension, sizes]) => sizeEntries(dimension, sizes)),
  ...Object.entries(METRIC_UNITS).flatMap(([dimension, unit]) => metricEntries(dimension, unit)),
  ...['celsius', 'fahrenheit'].flatMap((dimension) => sizeEntries(dimension, [[BARE_DEGREES, 1]])),
  ...CURRENCIES.flatMap(({ code, signs, names, cents }) => {
    const whole: Entry<number> = [`${code}, ${signs}, ${names}`, 1];
    return sizeEntries(code, cents ? [whole, [cents, 0.01]] : [whole]);
  }),
]);

/** Units that are written before their number. */
export const LEADING_UNITS = new Lexicon<Unit>([
  ...CURRENCIES.flatMap(({ code, signs }) => sizeEntries(code, [[`${code}, ${signs}`, 1]])),
  ['百分之', { dimension: 'percent', factor: 1 }],
]);

const SHARES_AND_MONEY = new Set(['percent', 'points', ...CURRENCIES.map(({ code }) => code)]);

/** "Aged 65" drops a unit harmlessly. A share or a price without its unit is a different statement. */
export function mayBeLeftOut(unit: Unit): boolean {
  return !SHARES_AND_MONEY.has(unit.dimension);
}
