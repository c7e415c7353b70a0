import { type Entry, Lexicon } from '../lexicon.ts';
import { CURRENCIES } from './currencies.ts';

/** Units of one dimension convert through `factor`, their size in the dimension's base unit. */
export type Unit = { dimension: string; factor: number };

type Sizes = readonly Entry<number>[];

const DAY = 86_400;

export const PERCENT: Unit = { dimension: 'percent', factor: 1 };
/** Marks a spelling that may also be no unit at all, or an unknown one. */
export const SCORE: Unit = { dimension: 'score', factor: 1 };
export const POINT: Unit = { dimension: 'points', factor: 1 };
export const SECOND: Unit = { dimension: 'time', factor: 1 };
export const MINUTE: Unit = { dimension: 'time', factor: 60 };
export const HOUR: Unit = { dimension: 'time', factor: 3600 };
export const WEEK: Unit = { dimension: 'time', factor: 7 * DAY };
export const YEAR: Unit = { dimension: 'time', factor: 365 * DAY };
export const MONTH: Unit = { dimension: 'time', factor: YEAR.factor / 12 };

const DIMENSIONS: Record<string, Sizes> = {
  percent: [
    ['%, percent, per cent, pct, percentage, prozent, pour cent, por ciento, per cento, por cento, procent', 1],
    ['パーセント, 퍼센트, процентов, процента, في المئة, في المائة, بالمئة, بالمائة', 1],
    ['v. H., v.H., vom hundert, pc, per-cent', 1],
    ['割, 成', 10],
    ['‰, per mille, per thousand, pour mille, por mil, promille', 0.1],
  ],
  points: [
    ['percentage point, percentage points, percentage-point, pp, ppt, prozentpunkte, prozentpunkten', 1],
    ['prozentpunkt, points de pourcentage, point de pourcentage, puntos porcentuales, 个百分点, نقطة مئوية', 1],
    [
      'نقاط مئوية, ppts, %p, %pt, %pts, % points, p.p., pct pts, %-points, percentage pts, punto porcentual, 個百分點',
      1,
    ],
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
    [
      'mo, month, months, monat, monate, monaten, mois, mes, meses, mesi, 个月, か月, ヶ月, カ月, ヵ月',
      YEAR.factor / 12,
    ],
    ['개월, месяцев, شهر, شهرا, أشهر', YEAR.factor / 12],
    ['yr, yrs, year, years, annum, jahr, jahre, jahren, ans, année, années, año, años, anos, anni', YEAR.factor],
    ['年, 岁, 歳, 년, лет, года, سنة, سنوات, عام, عاما, أعوام', YEAR.factor],
    ['y, Y, y/o, jährige, jährigen, jähriger, jahres, 年間, 周岁, عاماً', YEAR.factor],
    ['個月', YEAR.factor / 12],
    ['小時, 個小時', 3600],
    ['分鐘, 分間', 60],
    ['wks, 个星期', 7 * DAY],
    ['mos, mth, mths, monats, 箇月, ケ月', YEAR.factor / 12],
    ['decade, decades, jahrzehnt, jahrzehnte, jahrzehnten, décennies, décadas', 10 * YEAR.factor],
  ],
  length: [
    ['nm, nanometre, nanometres, nanometer, nanometers, 纳米, ナノメートル', 1e-9],
    ['μm, micron, microns, micrometre, micrometres, micrometer, micrometers, 微米', 1e-6],
    ['mm, millimetre, millimetres, millimeter, millimeters, millimètres, milímetros, 毫米, ミリ', 1e-3],
    ['cm, centimetre, centimetres, centimeter, centimeters, zentimeter, centimètres, centímetros, 厘米, センチ', 0.01],
    ['m, metre, metres, meter, meters, metern, mètre, mètres, metro, metros, 米, メートル, متر, مترا, أمتار', 1],
    ['km, kilometre, kilometres, kilometer, kilometers, kilometern, kilomètres, kilómetros, 公里, 千米', 1e3],
    ['Km, KM, kms, キロ, キロメートル, км, كم, كيلومتر, كيلومترا, كيلومترات', 1e3],
    ['inch, inches, in, in., ", ″, zoll, pouces, pulgadas, 英寸, インチ', 0.0254],
    // A speed is its distance, because "40 mph" is also written "40 miles each hour".
    ['kph, kmh, stundenkilometer, stundenkilometern', 1e3],
    ['mph', 1609.344],
    ['knot, knots', 1852],
    ['ft, foot, feet', 0.3048],
    ['yd, yds, yard, yards', 0.9144],
    ['nmi, nautical mile, nautical miles, seemeilen, 海里', 1852],
    ['mi, mile, miles, meilen, millas, 英里', 1609.344],
  ],
  area: [
    ['m², m2, sqm, sq m, square metres, square meters, square metre, square meter, quadratmeter, quadratmetern', 1],
    ['mètres carrés, metros cuadrados, 平方米, 平方メートル, متر مربع', 1],
    ['km², km2, sq km, square kilometres, square kilometers, quadratkilometer, kilomètres carrés', 1e6],
    ['kilómetros cuadrados, 平方公里, 平方キロメートル, كيلومتر مربع', 1e6],
    ['ha, hectare, hectares, hektar, hectáreas, 公顷, ヘクタール, هكتار', 1e4],
    ['亩, 畝, mu', 1e4 / 15],
    ['ac, acre, acres', 4046.8564224],
    ['sq mi, sq. mi., square mile, square miles, square-mile', 2_589_988.110336],
    ['square-metre, square-meter, sq. m, qm, mètre carré, metro cuadrado, 平米', 1],
    ['square-kilometre, square-kilometer, square kilometre, square kilometer, sq. km, quadratkilometern', 1e6],
    ['sq ft, sq. ft, sq.ft, sq-ft, sqft, sf, SF, ft², square feet, square foot, square-foot', 0.09290304],
  ],
  volume: [
    ['ml, mL, millilitres, milliliters, 毫升', 1e-3],
    ['l, L, ltr, litre, litres, liter, liters, litern, litro, litros, 升, リットル, لتر', 1],
    ['m³, m3, cubic metres, cubic meters, cubic metre, cubic meter, kubikmeter, mètres cubes, metros cúbicos', 1e3],
    ['立方米, 立方メートル, متر مكعب', 1e3],
    ['cu m, cbm, kubikmetern, cubic-metre, cubic-meter', 1e3],
    ['cu ft, cu. ft., ft³, cubic feet, cubic foot', 28.316846592],
    ['cc, cm³, cm3, cubic centimetres, cubic centimeters, millilitre, milliliter', 1e-3],
    ['gal, gallon, gallons', 3.785411784],
  ],
  mass: [
    ['μg, mcg, microgram, micrograms, mikrogramm, microgrammes, microgramos, 微克', 1e-6],
    ['mg, milligram, milligrams, milligramm, milligrammes, miligramos, 毫克', 1e-3],
    ['g, gram, grams, gramm, gramme, grammes, gramos, 克, グラム, غرام', 1],
    ['kg, kilo, kilos, kilogram, kilograms, kilogramm, kilogrammes, kilogramos, 公斤, 千克, キロ, キログラム', 1e3],
    ['t, ton, tons, tonne, tonnes, tonnen, metric ton, metric tons, tonelada, toneladas, 吨, トン, طن, أطنان', 1e6],
    ['metric tonne, metric tonnes, MT, mt, 噸, 公噸, طنا', 1e6],
    ['Kg, KG, kgs', 1e3],
    ['ug', 1e-6],
    ['Mt, mt, MT, megatonnes, megatons', 1e12],
    ['Gt, gigatonne, gigatonnes, gigatons, gigatonnen', 1e15],
    ['oz, ounce, ounces', 28.349523125],
    ['lb, lbs, pound, pounds', 453.59237],
  ],
  celsius: [
    ['degrees centigrade, degrés celsius, grados centígrados', 1],
    ['°C, ° C, ºC, ℃, C, deg C, degC, degrees celsius, degrees c, grad celsius, 摄氏度', 1],
  ],
  fahrenheit: [['°F, ° F, ºF, ℉, F, deg F, degF, degrees fahrenheit, degrees f, grad fahrenheit', 1]],
  // A gigabyte is 1,000 or 1,024 megabytes as the writer pleases, but a megabyte is never a mebibyte.
  bytesBy1024: [
    ['KB, kB, kb, kilobyte, kilobytes', 2 ** 10],
    ['MB, mb, megabyte, megabytes', 2 ** 20],
    ['GB, gb, gigabyte, gigabytes', 2 ** 30],
    ['TB, tb, terabyte, terabytes', 2 ** 40],
  ],
  bytes: [
    ['KiB, Ki, kibibyte, kibibytes', 2 ** 10],
    ['MiB, Mi, mebibyte, mebibytes', 2 ** 20],
    ['GiB, Gi, gibibyte, gibibytes', 2 ** 30],
    ['TiB, Ti, tebibyte, tebibytes', 2 ** 40],
  ],
};

/** Alone, a point is a percentage point or a point of an index or a score, which has no unit. */
const BARE_POINTS = 'point, points, pt, pts, punkte, punkten, punto, puntos, ポイント';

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
  power: { symbols: 'W,Wp,We,Wac,Wdc,Wth,Wt,Wc', words: 'watt,watts,vatios,瓦,ワット,واط,وات' },
  energy: {
    symbols: 'Wh,wh,W·h,W-h',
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

/** Accounts close a scale up with the currency's code: TEUR, MSEK, USDm, EURbn. */
const SCALED_CURRENCIES: readonly Entry<Unit>[] = CURRENCIES.flatMap(({ code }) =>
  sizeEntries(code, [
    [`T${code}, k${code}, K${code}, ${code}k`, 1e3],
    [`M${code}, m${code}, ${code}m, ${code}mn, ${code}mm`, 1e6],
    [`B${code}, ${code}bn`, 1e9],
  ]),
);

export const UNITS = new Lexicon<Unit>([
  ...Object.entries(DIMENSIONS).flatMap(([dimension, sizes]) => sizeEntries(dimension, sizes)),
  ...Object.entries(METRIC_UNITS).flatMap(([dimension, unit]) => metricEntries(dimension, unit)),
  ...['celsius', 'fahrenheit'].flatMap((dimension) => sizeEntries(dimension, [[BARE_DEGREES, 1]])),
  ...SCALED_CURRENCIES,
  [BARE_POINTS, POINT],
  [`${BARE_POINTS}, won, in, in., ", per thousand, pour mille, por mil`, SCORE],
  ...CURRENCIES.flatMap(({ code, signs, names, cents }) => {
    const whole: Entry<number> = [`${code}, ${signs}, ${names}`, 1];
    return sizeEntries(code, cents ? [whole, [cents, 0.01]] : [whole]);
  }),
]);

/** Units that are written before their number. */
export const LEADING_UNITS = new Lexicon<Unit>([
  ...CURRENCIES.flatMap(({ code, signs }) => sizeEntries(code, [[`${code}, ${signs}`, 1]])),
  ...SCALED_CURRENCIES,
  ['百分之', { dimension: 'percent', factor: 1 }],
]);
