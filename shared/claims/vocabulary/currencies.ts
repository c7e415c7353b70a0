/** `signs` may stand on either side of a number, `names` and `cents` only after it. */
type Currency = { code: string; signs: string; names: string; cents?: string };

const DOLLARS = 'dollar, dollars, dólar, dólares, dollari, ドル, 달러, долларов, دولار, دولارا, دولارات';
const CENTS = 'cent, cents, ¢, ct, centimes, céntimos, centavos';
const CROWNS = 'kronor, kroner, krona, krone, kronen';

/** A spelling that several currencies share, such as $, is listed under each and matches any of them. */
export const CURRENCIES: readonly Currency[] = [
  {
    code: 'USD',
    signs: '$, US$, US $, $US',
    names: `${DOLLARS}, us dollars, u.s. dollars, us-dollar, 美元, 米ドル`,
    cents: `${CENTS}, us cents, 美分`,
  },
  { code: 'CAD', signs: '$, C$, CA$', names: `${DOLLARS}, canadian dollars, 加元` },
  { code: 'AUD', signs: '$, A$, AU$', names: `${DOLLARS}, australian dollars, 澳元` },
  { code: 'NZD', signs: '$, NZ$', names: `${DOLLARS}, new zealand dollars` },
  { code: 'SGD', signs: '$, S$', names: `${DOLLARS}, singapore dollars` },
  { code: 'HKD', signs: '$, HK$', names: `${DOLLARS}, hong kong dollars, 港元` },
  { code: 'EUR', signs: '€', names: 'euro, euros, 欧元, ユーロ, 유로, евро, يورو', cents: `${CENTS}, euro cents` },
  { code: 'GBP', signs: '£', names: 'pound, pounds, pfund, livres, libras, 英镑, ポンド, جنيه', cents: 'p, pence' },
  { code: 'JPY', signs: '¥, JP¥', names: 'yen, yens, yenes, japanese yen, 円, 日元, ين' },
  { code: 'CNY', signs: '¥, RMB, CN¥', names: 'yuan, yuans, yuanes, renminbi, 元, 人民元, يوان' },
  { code: 'INR', signs: '₹, Rs, Rs.', names: 'rupee, rupees, rupien' },
  { code: 'KRW', signs: '₩', names: 'korean won, 원, 韩元, ウォン' },
  { code: 'CHF', signs: 'Fr.', names: 'francs, swiss francs, franken, schweizer franken' },
  { code: 'BRL', signs: 'R$', names: 'reais, reales' },
  { code: 'MXN', signs: 'MX$', names: 'pesos, mexican pesos' },
  { code: 'RUB', signs: '₽', names: 'roubles, rubles, rubel, рублей' },
  { code: 'PLN', signs: 'zł', names: 'zloty, zlotys' },
  { code: 'SEK', signs: 'kr', names: `${CROWNS}, swedish kronor` },
  { code: 'NOK', signs: 'kr', names: `${CROWNS}, norwegian kroner` },
  { code: 'DKK', signs: 'kr', names: `${CROWNS}, danish kroner` },
  { code: 'SAR', signs: 'SR', names: 'riyal, riyals, saudi riyals, ريال, ريالا, ريالات' },
  { code: 'AED', signs: 'Dh', names: 'dirham, dirhams, درهم, درهما, دراهم' },
];
