import type { Amount } from './numerals.ts';
import type { Hedge } from './vocabulary/qualifiers.ts';

/** How far a hedged figure may lie from the true one, as a share of the larger. */
const CLOSE = 0.1;
/** The same for rounding the last digit: "about 3%" for 2.6%. */
const FAIRLY_CLOSE = 0.2;
/** The same for a bound: "over 100" for 140. */
const IN_REACH = 1 / 3;
/** The same for a single digit with no hedge: "one year" for 52 weeks. */
const VERY_CLOSE = 0.015;
const FLOAT_ERROR = 1e-14;

export function isSameValue(left: number, right: number): boolean {
  return left === right || Math.abs(left - right) <= FLOAT_ERROR * Math.min(Math.abs(left), Math.abs(right));
}

/** The coarsest step to which a figure could have been rounded: 100 for 1,200, 50 for 250, 1 for 41. */
function roundingStep({ value, precision }: Amount): number {
  let digits = Math.round(value / precision);
  let step = precision;
  while (digits > 0 && digits % 10 === 0) {
    digits /= 10;
    step *= 10;
  }
  return digits > 5 && digits % 5 === 0 ? step * 5 : step;
}

export function roundsTo(actual: number, written: Amount): boolean {
  return Math.abs(actual - written.value) <= (written.precision / 2) * (1 + 1e-9);
}

/** With two digits or more, a correctly rounded figure needs no hedge: $2.32 billion for $2,316.4 million. */
export function isPlainRounding(written: Amount, actual: number): boolean {
  const isVeryClose = Math.abs(actual - written.value) <= VERY_CLOSE * actual;
  const step = roundingStep(written);
  const isRound = written.value >= 1000 && written.value / step < 1000 && Math.abs(actual - written.value) <= step / 2;
  if (isRound && isVeryClose) return true;
  return (isVeryClose || Math.round(written.value / written.precision) >= 10) && roundsTo(actual, written);
}

/** Whether a hedged figure is a true and close rounding of the actual one, or a true and close bound on it. */
export function isFairRounding(written: Amount, hedge: Hedge, actual: number): boolean {
  const gap = Math.abs(actual - written.value);
  const share = gap / Math.max(actual, written.value);
  const step = roundingStep(written);
  const isRounding = (gap <= step / 2 && share <= CLOSE) || (roundsTo(actual, written) && share <= FAIRLY_CLOSE);
  if (hedge === 'near') return isRounding;
  const isOnRightSide = hedge === 'either' || actual > written.value === (hedge === 'above');
  const reach = hedge === 'either' ? CLOSE : IN_REACH;
  return isOnRightSide && gap < step * (1 - 1e-9) && share <= reach;
}
