/** January to December. A capital marks a name that is an ordinary word in lower case, and _ a space. */
const MONTH_NAMES: readonly string[] = [
  'january Jan januar jänner janvier janv enero ene gennaio janeiro января يناير كانون_الثاني',
  'february feb februar février févr febrero febbraio fevereiro февраля فبراير شباط',
  'March Mar märz mär mars marzo março марта مارس آذار',
  'april apr avril avr abril abr aprile апреля أبريل إبريل نيسان',
  'May mai mayo maggio maio мая مايو أيار',
  'june Jun juni juin junio giugno junho июня يونيو حزيران',
  'july Jul juli juillet juil julio luglio julho июля يوليو تموز',
  'august aug août agosto августа أغسطس آب',
  'september sep sept septembre septiembre settembre setembro сентября سبتمبر أيلول',
  'october oct oktober okt octobre octubre ottobre outubro октября أكتوبر تشرين_الأول',
  'november nov novembre noviembre novembro ноября نوفمبر تشرين_الثاني',
  'december dec dezember dez décembre déc diciembre dic dicembre dezembro декабря ديسمبر كانون_الأول',
];

export const MONTHS: ReadonlyMap<string, number> = new Map(
  MONTH_NAMES.flatMap((names, index) =>
    names.split(' ').map((name): [string, number] => [name.replace('_', ' '), index + 1]),
  ),
);

const FIRST_NINE = 'first second third fourth fifth sixth seventh eighth ninth'.split(' ');

/** First to thirty-first. */
export const DAY_WORDS: readonly string[] = [
  ...FIRST_NINE,
  ...'tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth'.split(' '),
  'twentieth',
  ...FIRST_NINE.map((word) => `twenty-${word}`),
  'thirtieth',
  'thirty-first',
];

/** The year before the first of each Japanese and Taiwanese era. */
export const ERAS: Readonly<Record<string, number>> = { 令和: 2018, 平成: 1988, 昭和: 1925, 民國: 1911, 民国: 1911 };

/** First to fourth, as alternatives of a pattern, for quarters and halves of a year. */
export const ORDINALS: readonly string[] = [
  '1|first|1st|erste[ns]?|premier|première|1er|primera?|一|上|الأول',
  '2|second|2nd|zweite[ns]?|deuxième|2e|seconde|segund[oa]|二|下|الثاني',
  '3|third|3rd|dritte[ns]?|troisième|3e|tercer|三|الثالث',
  '4|fourth|4th|final|last|letzten|dernier|último|vierte[ns]?|quatrième|4e|cuarto|四|الرابع',
];
