/** `signs` may stand on either side of a number, `names` and `cents` only after it. */
type Currency = { code: string; signs: string; names: string; cents?: string };

const DOLLARS = 'dollar, dollars, dólar, dólares, dollari, ドル, 달러, долларов, دولار, دولارا, دولارات';
const CENTS = 'cent, cents, ¢, ct, centimes, céntimos, centavos';
const CROWNS = 'kronor, kroner, krona, krone, kronen';

/** A spelling that several currencies share, such as $, is listed under each and matches any of them. */
export const CURRENCIES: readonly Currency[] = [
  {
    code: 'USD',
    signs: '$, US$, U.S.$, US $, $US',
    names: `${DOLLARS}, us dollars, u.s. dollars, us-dollar, 美元, 米ドル`,
    cents: `${CENTS}, us cents, 美分`,
  },
  { code: 'CAD', signs: '$, C$, CA$', names: `${DOLLARS}, canadian dollars, 加元`, cents: CENTS },
  { code: 'AUD', signs: '$, A$, AU$', names: `${DOLLARS}, australian dollars, 澳元`, cents: CENTS },
  { code: 'NZD', signs: '$, NZ$', names: `${DOLLARS}, new zealand dollars`, cents: CENTS },
  { code: 'SGD', signs: '$, S$', names: `${DOLLARS}, singapore dollars`, cents: CENTS },
  { code: 'HKD', signs: '$, HK$', names: `${DOLLARS}, hong kong dollars, 港元`, cents: CENTS },
  { code: 'EUR', signs: '€', names: 'euro, euros, 欧元, ユーロ, 유로, евро, يورو', cents: `${CENTS}, euro cents` },
  { code: 'GBP', signs: '£', names: 'pound, pounds, pfund, livres, libras, 英镑, ポンド, جنيه', cents: 'p, pence' },
  { code: 'JPY', signs: '¥, JP¥', names: 'yen, yens, yenes, japanese yen, 円, 日元, ين' },
  { code: 'CNY', signs: '¥, RMB, CN¥', names: 'yuan, yuans, yuanes, renminbi, 元, 人民元, يوان' },
  { code: 'INR', signs: '₹, Rs, Rs.', names: 'rupee, rupees, rupien', cents: 'paise' },
  { code: 'KRW', signs: '₩', names: 'won, korean won, 원, 韩元, ウォン' },
  { code: 'CHF', signs: 'Fr.', names: 'francs, swiss francs, franken, schweizer franken' },
  { code: 'BRL', signs: 'R$', names: 'reais, reales' },
  { code: 'MXN', signs: '$, MX$', names: 'pesos, mexican pesos' },
  { code: 'RUB', signs: '₽', names: 'roubles, rubles, rubel, рублей' },
  { code: 'PLN', signs: 'zł', names: 'zloty, zlotys' },
  { code: 'SEK', signs: 'kr', names: `${CROWNS}, swedish kronor` },
  { code: 'NOK', signs: 'kr', names: `${CROWNS}, norwegian kroner` },
  { code: 'DKK', signs: 'kr', names: `${CROWNS}, danish kroner` },
  { code: 'ZAR', signs: 'R', names: 'rand', cents: CENTS },
  { code: 'NGN', signs: '₦', names: 'naira' },
  { code: 'KES', signs: 'KSh, Ksh', names: 'shillings' },
  { code: 'EGP', signs: 'E£, LE', names: 'pounds, egyptian pounds, جنيه, جنيها' },
  { code: 'TRY', signs: '₺, TL', names: 'lira, liras' },
  { code: 'ILS', signs: '₪, NIS', names: 'shekel, shekels' },
  { code: 'IDR', signs: 'Rp', names: 'rupiah' },
  { code: 'MYR', signs: 'RM', names: 'ringgit' },
  { code: 'THB', signs: '฿', names: 'baht' },
  { code: 'CLP', signs: '$', names: 'pesos' },
  { code: 'ARS', signs: '$', names: 'pesos' },
  { code: 'VND', signs: '₫', names: 'dong' },
  { code: 'TWD', signs: '$, NT$', names: `${DOLLARS}, taiwan dollars, new taiwan dollars` },
  { code: 'SAR', signs: 'SR', names: 'riyal, riyals, saudi riyals, ريال, ريالا, ريالات' },
  { code: 'AED', signs: 'Dh', names: 'dirham, dirhams, درهم, درهما, دراهم' },
];
