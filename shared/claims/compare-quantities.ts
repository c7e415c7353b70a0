import type { Facts } from './facts.ts';
import { scaled } from './numerals.ts';
import { covers, type Period } from './periods.ts';
import type { Quantity, Reading } from './quantities.ts';
import { isFairRounding, isPlainRounding, isSameValue } from './rounding.ts';
import { mayBeLeftOut, type Unit } from './vocabulary/units.ts';

type Sides = { sentence: Facts; passage: Facts };

function includesUnit(units: readonly Unit[], { dimension, factor }: Unit): boolean {
  return units.some((unit) => unit.dimension === dimension && unit.factor === factor);
}

/** What a passage's reading comes to in the claim's unit. Empty if the two cannot be compared. */
function inClaimedUnit(claimed: Unit | undefined, found: Reading, { sentence, passage }: Sides): number[] {
  if (!found.unit) {
    if (!claimed) return [found.value];
    // A table or a piece of code names its unit apart from the number.
    const named = passage.looseUnits.filter(({ dimension }) => dimension === claimed.dimension);
    return named.map(({ factor }) => (found.value * factor) / claimed.factor);
  }
  if (!claimed) {
    const isUnderstood = mayBeLeftOut(found.unit) || sentence.isTable || includesUnit(sentence.looseUnits, found.unit);
    return isUnderstood ? [found.value] : [];
  }
  return claimed.dimension === found.unit.dimension ? [(found.value * found.unit.factor) / claimed.factor] : [];
}

/** Turns a price per MWh into one per kWh. Where only one side names a rate there is nothing to compare. */
function rateFactor(claim: Quantity, found: Quantity): number {
  for (const claimed of claim.per ?? []) {
    const match = found.per?.find(({ dimension }) => dimension === claimed.dimension);
    if (match) return claimed.factor / match.factor;
  }
  const kinds = [claim, found].map(({ per }) => per?.[0]?.dimension).sort();
  return kinds.join() === 'energy,power' ? Number.NaN : 1;
}

function signsAgree(claim: Quantity, found: Quantity): boolean {
  const signs = [claim.sign, found.sign];
  return !(signs.includes('negative') && signs.includes('positive'));
}

function isYearIn(period: Period, { readings }: Quantity): boolean {
  return readings.some(({ value, unit }) => !unit && covers(period, value));
}

/** A proportion with two decimals or more is also a percentage: 0.997 is 99.7%. */
function isProportionOf(claimed: Reading, { value, precision, unit }: Reading): boolean {
  if (unit || value >= 1 || precision > 0.01 || claimed.unit?.dimension !== 'percent') return false;
  return isSameValue(claimed.value * claimed.unit.factor, value * 100);
}

function supports(claim: Quantity, found: Quantity, sides: Sides): boolean {
  if (!signsAgree(claim, found)) return false;
  if (claim.period && isYearIn(claim.period, found)) return true;
  // 2020 is not a rounding of 2023, and "over 2,000 staff" is not supported by a date.
  const hedge = found.isYear ? undefined : claim.hedge;
  const looseScales = found.scale === 1 && !found.isYear ? sides.passage.looseScales : [];
  const rate = rateFactor(claim, found);
  const readings = [1, ...looseScales].flatMap((scale) => scaled(found.readings, scale * rate));
  return claim.readings.some((claimed) => {
    if (found.readings.some((reading) => isProportionOf(claimed, reading))) return true;
    const values = readings.flatMap((reading) => inClaimedUnit(claimed.unit, reading, sides));
    // A bare 3.1 may be a version or a section, and then it is no rounding of 3.12.
    const isMeasure = claimed.unit !== undefined || claim.scale > 1 || claimed.value / claimed.precision >= 100;
    const mayBeRounded = isMeasure && !found.isYear && !claim.isYear;
    return values.some((value) => {
      if (isSameValue(claimed.value, value)) return true;
      if (hedge) return isFairRounding(claimed, hedge, value);
      return mayBeRounded && isPlainRounding(claimed, value);
    });
  });
}

export function isQuantitySupported(claim: Quantity, sentence: Facts, passages: readonly Facts[]): boolean {
  return passages.some((passage) => passage.quantities.some((found) => supports(claim, found, { sentence, passage })));
}

function unscaledValues({ readings, scale }: Quantity): number[] {
  return readings.map(({ value }) => value / scale);
}

/** Whether the same digits stand in a passage, so that the fault must lie in the unit, currency or scale. */
export function differsOnlyInUnit(claim: Quantity, passages: readonly Facts[]): boolean {
  const claimed = unscaledValues(claim);
  const candidates = passages.flatMap(({ quantities }) => quantities).filter((found) => signsAgree(claim, found));
  return candidates.flatMap(unscaledValues).some((found) => claimed.some((value) => isSameValue(value, found)));
}
