import { DAY_WORDS, ERAS, MONTHS, ORDINALS } from './vocabulary/calendar.ts';

const START = String.raw`(?<![a-zà-ÿ\d]|\d[.,])`;
const END = String.raw`(?![a-zà-ÿ\d%]|[.,:]\d{1,3}(?!\d))`;
const MONTH = `(?<name>${[...MONTHS.keys()].join('|')})(?![a-zà-ÿ])`;
const SUFFIX = String.raw`(?:st|nd|rd|th|er|º|\.)?`;
const DAY = String.raw`(?<day>\d{1,2})${SUFFIX}`;
const DAY_LINK = '(?:-|to|and|through|bis|und|au|et|al|y|إلى)(?: (?:zum|dem|le|el))?';
const LAST_DAY = String.raw`(?: ?${DAY_LINK} ?(?<lastDay>\d{1,2})${SUFFIX})?`;
const YEAR = String.raw`(?<year>(?:1\d|2[01])\d\d)`;
const OF_YEAR = String.raw`(?:\.?,?[\s-]?(?:of |de |del |من عام |عام |من )?${YEAR})`;
const SHORT_YEAR = String.raw`(?<year>(?:19|20)?\d\d)`;
const ORDINAL = ORDINALS.join('|');
const CJK_NUMBER = String.raw`\d\d?|[一二三四五六七八九十]{1,3}`;
const ERA_YEAR = `(?<era>${Object.keys(ERAS).join('|')}) ?(?<eraYear>\\d{1,3}|${CJK_NUMBER}|元)`;
const SPELLED_YEAR = '(?<spelledYear>[一二][〇零一二三四五六七八九]{3})';
const CJK_YEAR = `(?:(?:${YEAR}|${ERA_YEAR}|${SPELLED_YEAR}) ?[年년]度?の? ?)?`;
const CJK_DAYS = String.raw`(?: ?(?<day>${CJK_NUMBER}) ?[日号일](?:(?:至|到|から|[-~])(?<lastDay>\d\d?)日)?)?`;
const HOUR = String.raw`(?<hour>[01]?\d|2[0-3])`;
const MINUTE = String.raw`(?<minute>[0-5]\d)`;
const NOT_MONTH = '(?:and|for|from|since|until|during|before|after|through) ';
const UNKNOWN_MONTH = `(?!${NOT_MONTH})(?<unknownMonth>[ivx]{1,2}|[a-zà-ӿ]{3,12})`;
const HALF_NAME = '(?:half|halbjahr(?:es)?|jahreshälfte|semestre|mitad|moitié)';

/** Longer forms come first, and each form takes its text away from those after it. */
export const DATE_FORMS: readonly RegExp[] = [
  String.raw`${START}${YEAR}(?<mark>[-/.])(?<month>\d\d?)\k<mark>(?<day>\d\d?)(?:T(?=\d)|${END})`,
  String.raw`${START}(?<either>\d\d?)(?<mark>[-/.])(?<other>\d\d?)\k<mark>${YEAR}${END}`,
  String.raw`${START}(?<either>\d\d?)/(?<other>\d\d?)/(?<year>\d\d)${END}`,
  String.raw`${START}(?<day>\d\d?)-${MONTH}-(?<year>\d\d)${END}`,
  String.raw`${CJK_YEAR}(?<!\d)(?<month>${CJK_NUMBER})(?:月?[-—~至到](?<lastMonth>\d\d?))? ?[月월]${CJK_DAYS}`,
  String.raw`${START}${DAY}${LAST_DAY}[\s-]?(?:day of |of |de |من )?${MONTH}${OF_YEAR}${END}`,
  `${START}(?<dayWord>${DAY_WORDS.join('|')}) (?:day )?of ${MONTH}${OF_YEAR}?`,
  String.raw`${START}${MONTH}\.?(?: ?'|-(?=\d\d(?!\d)))(?<yearOrDay>\d\d)${END}`,
  String.raw`${START}${MONTH}\.?\s(?:the )?${DAY}${LAST_DAY}${OF_YEAR}?(?<!\.)${END}`,
  String.raw`${START}${DAY}${LAST_DAY}\s(?:day of |of |de |من )?${MONTH}`,
  `${START}${MONTH}${OF_YEAR}${END}`,
  String.raw`${START}${YEAR}-(?<month>0[1-9]|1[0-2])(?!-\d)${END}`,
  `${START}(?<month>0[1-9]|1[0-2])/${YEAR}${END}`,
  `${START}(?<quarter>[1-4])[QT](?:(?: ?FY| ?'| (?=20))?${SHORT_YEAR})${END}`,
  // The look-ahead leaves 1h30 and 2h45 to be read as times.
  `${START}(?<half>[12])H(?![03-5]\\d(?!\\d))(?: ?FY| ?'| (?=20))?${SHORT_YEAR}${END}`,
  `${START}Q(?<quarter>[1-4])(?: ?FY ?| ?'|[/-])${SHORT_YEAR}${END}`,
  `${START}H(?<half>[12])(?: ?FY ?| ?'|[/-])${SHORT_YEAR}${END}`,
  `${START}(?:${YEAR}[ -]?)?Q(?<quarter>[1-4])(?![ /-]?(?:19|20)\\d\\d)${END}`,
  `${START}[QT](?<quarter>[1-4])${OF_YEAR}${END}`,
  `${START}[HS](?<half>[12])${OF_YEAR}${END}`,
  String.raw`${START}(?<quarter>${ORDINAL})\.?[ -](?:fiscal )?(?:quarter|quartals?|trimestre)${OF_YEAR}?${END}`,
  String.raw`${START}(?<half>${ORDINAL})\.?[ -]${HALF_NAME}${OF_YEAR}${END}`,
  `${START}first (?<opening>three|six) months${OF_YEAR}${END}`,
  `${CJK_YEAR}第?(?<quarter>[1-4一二三四])(?:季度|四半期)`,
  `${CJK_YEAR}(?<half>[上下])(?:半[年期]|期)`,
  `(?:${ERA_YEAR}|${SPELLED_YEAR}) ?年`,
  `الربع (?<quarter>${ORDINAL})${OF_YEAR}?`,
  `النصف (?<half>${ORDINAL})${OF_YEAR}?`,
  String.raw`${START}(?<hour>\d\d?)(?:[:.]${MINUTE})? ?(?<meridiem>[ap])(?:m|\.m\.)${END}`,
  String.raw`${START}(?<!:)${HOUR}:${MINUTE}(?::(?<second>[0-5]\d))?Z?(?!:?\d)`,
  `${START}${HOUR}(?:[.]${MINUTE})? Uhr`,
  `${START}${HOUR} ?h ?${MINUTE}(?! ?m)${END}`,
  `(?<dayPart>午前|午後|上午|下午|晚上)?${START}${HOUR}[時时](?!間|间)(?:(?<minute>[0-5]?\\d)分)?`,
].map((source) => new RegExp(source, 'gi'));

/** Spellings that are as often plain numbers. They support a date and never claim one. */
export const POSSIBLE_DATE_FORMS: readonly RegExp[] = [
  String.raw`${START}(?<hour>[01]?\d|2[0-3])\.${MINUTE}${END}`,
  String.raw`${START}(?<hour>[01]\d|2[0-3])${MINUTE}(?= ?(?:h|Z|UTC|GMT))`,
  `${START}${HOUR} ?(?:h|heures|horas)${END}`,
  String.raw`${START}(?<either>\d\d?)(?:/|\.(?=\d\d?\.(?!\d)))(?<other>\d\d?)(?!\d)`,
  String.raw`${START}${YEAR}M?(?<month>0[1-9]|1[0-2])(?<day>[0-3]\d)?${END}`,
  String.raw`${START}${YEAR} ${MONTH}(?: (?<day>\d\d?)(?!\d))?`,
  `${START}${YEAR}?[ -]?H(?<half>[12])${END}`,
  String.raw`${START}(?<half>${ORDINAL})\.?[ -]${HALF_NAME}`,
  // Between a day and a year, a word is a month in some language.
  `${START}${DAY}[ .](?:de )?${UNKNOWN_MONTH}[ .](?:de )?${YEAR}${END}`,
  `${START}T(?<quarter>[1-4])${END}`,
  `${START}(?<quarter>[1-4])[QT]${END}`,
  String.raw`(?<!\d)${SHORT_YEAR}?(?:Q(?<quarter>[1-4])|H(?<half>[12]))(?!\d)`,
  `${START}(?<half>[12])H${END}`,
  `${START}(?:(?<noon>noon|midday|midi|mediodía|正午)|(?<midnight>midnight|mitternacht|minuit|medianoche))${END}`,
  String.raw`${START}(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d\d)${END}`,
  `${START}(?<month>[1-9])/${YEAR}${END}`,
].map((source) => new RegExp(source, 'gi'));

/** Further readings that share their text with a certain date: the 25 of "Q1 25", the 9 of "9-11 a.m.". */
export const OVERLAPPING_FORMS: readonly RegExp[] = [
  String.raw`${START}(?:Q(?<quarter>[1-4])|H(?<half>[12])) (?<year>[12]\d)(?!,? \d{4})${END}`,
  String.raw`${START}${HOUR}(?::${MINUTE})? ?${DAY_LINK} ?\d\d?(?:[:.]\d\d)? ?(?:(?<meridiem>[ap])\.?m\b|Uhr)`,
].map((source) => new RegExp(source, 'gi'));

const ANY_MONTH = [...MONTHS.keys()].join('|');

export const MONTH_RANGES: readonly RegExp[] = [
  String.raw`${START}(?<first>${ANY_MONTH})\.?(?: \d{4})? ?(?:${DAY_LINK}|à|a) ?(?<last>${ANY_MONTH})(?![a-zà-ÿ])`,
  String.raw`(?<!\d)(?<first>\d\d?)月?[-—~至到](?<last>\d\d?)月`,
].map((source) => new RegExp(source, 'gi'));

export const LONE_MONTH = new RegExp(`${START}${MONTH}`, 'gi');
