/** January to December. A capital marks a name that is an ordinary word in lower case. */
export const MONTH_NAMES: readonly string[] = [
  'january Jan januar jänner janvier janv enero ene gennaio janeiro января يناير',
  'february feb februar février févr febrero febbraio fevereiro февраля فبراير',
  'March Mar märz mär mars marzo março марта مارس',
  'april apr avril avr abril abr aprile апреля أبريل إبريل',
  'May mai mayo maggio maio мая مايو',
  'june Jun juni juin junio giugno junho июня يونيو',
  'july Jul juli juillet juil julio luglio julho июля يوليو',
  'august aug août agosto августа أغسطس',
  'september sep sept septembre septiembre settembre setembro сентября سبتمبر',
  'october oct oktober okt octobre octubre ottobre outubro октября أكتوبر',
  'november nov novembre noviembre novembro ноября نوفمبر',
  'december dec dezember dez décembre déc diciembre dic dicembre dezembro декабря ديسمبر',
];

/** First to fourth, as alternatives of a pattern, for quarters and halves of a year. */
export const ORDINALS: readonly string[] = [
  '1|first|1st|erste[ns]?|premier|1er|primer|一|上|الأول',
  '2|second|2nd|zweite[ns]?|deuxième|2e|segundo|二|下|الثاني',
  '3|third|3rd|dritte[ns]?|troisième|3e|tercer|三|الثالث',
  '4|fourth|4th|final|vierte[ns]?|quatrième|4e|cuarto|四|الرابع',
];
