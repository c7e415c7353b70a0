import type { Numeral } from './numerals.ts';
import { impliedQuantity, type Quantity } from './quantities.ts';
import { PERCENT } from './vocabulary/units.ts';

const RATIO_LINK = /^(?: \p{L}+)?[ -](?:in|in every|out of|out of every|von|sur|de cada|من كل)[ -]$|^ of $/u;
const LARGEST_ROUND_WHOLE = 20;

/** "Three in five" and "1 in 20" state a percentage. "31 out of 602" is two counts, whose share is arithmetic. */
export function findRatios(text: string, numerals: readonly Numeral[]): Quantity[] {
  return numerals.flatMap((part, index) => {
    const whole = numerals[index + 1];
    if (!whole || part.form === 'article' || !RATIO_LINK.test(text.slice(part.end, whole.start))) return [];
    const [count, total] = [part.amounts[0]?.value ?? 0, whole.amounts[0]?.value ?? 0];
    if (count >= total || (count > 1 && total > LARGEST_ROUND_WHOLE && total !== 100)) return [];
    const share = impliedQuantity({ start: part.start, end: whole.end }, (100 * count) / total, PERCENT);
    return [{ ...share, hedge: 'near' }];
  });
}
