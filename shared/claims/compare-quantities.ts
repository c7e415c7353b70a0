import type { Facts } from './facts.ts';
import { covers } from './periods.ts';
import { LARGEST_COUNTING_WORD, type Quantity, type Reading } from './quantities.ts';
import { isFairRounding, isPlainRounding, isSameValue } from './rounding.ts';
import { conversionsInDoubt, hiddenScales, type Side } from './unstated.ts';
import { YEAR } from './vocabulary/units.ts';

/** Turns a price per MWh into one per kWh. Where only one side names a rate there is nothing to compare. */
function rateFactor(claim: Quantity, found: Quantity): number {
  for (const claimed of claim.per ?? []) {
    const match = found.per?.find(({ dimension }) => dimension === claimed.dimension);
    if (match) return claimed.factor / match.factor;
  }
  const kinds = [claim, found].map(({ per }) => per?.[0]?.dimension).sort();
  return kinds.join() === 'energy,power' ? Number.NaN : 1;
}

/** Prose has too many ways to say "down" for a missing minus sign to prove anything. */
function signsAgree(claim: Quantity, found: Quantity): boolean {
  return !claim.sign || !found.sign || claim.sign === found.sign;
}

function sharesDigits(claim: Quantity, found: Quantity): boolean {
  return claim.digits.some((claimed) => found.digits.some((value) => isSameValue(claimed, value)));
}

/** Whether the claim states a value of the passage, exactly or fairly rounded. */
function states(claim: Quantity, claimed: Reading, found: Quantity, value: number): boolean {
  if (isSameValue(claimed.value, value)) return true;
  // 2020 is not a rounding of 2023, and "over 2,000 staff" is not supported by a date.
  if (found.isYear) return false;
  if (claim.hedge && isFairRounding(claimed, claim.hedge, value)) return true;
  // A bare 3.1 may be a version or a section, and then it is no rounding of 3.12.
  const isMeasure = claimed.unit !== undefined || claim.scale > 1 || claimed.value / claimed.precision >= 100;
  const isRoundable = isMeasure || claim.nextWord !== '' || found.readings.some(({ unit }) => unit);
  return isRoundable && !claim.isYear && isPlainRounding(claimed, value);
}

/** Both sides name a unit, so they must be of one dimension and come to the same amount. */
function agreesInKnownUnits(claim: Side, found: Side): boolean {
  const [claimed, { unit, value }] = [claim.reading, found.reading];
  const scales = `${unit?.dimension} to ${claimed.unit?.dimension}`;
  if (scales === 'celsius to fahrenheit') return states(claim.quantity, claimed, found.quantity, value * 1.8 + 32);
  if (scales === 'fahrenheit to celsius') return states(claim.quantity, claimed, found.quantity, (value - 32) / 1.8);
  if (!unit || unit.dimension !== claimed.unit?.dimension) return false;
  const factor = (unit.factor / claimed.unit.factor) * rateFactor(claim.quantity, found.quantity);
  return hiddenScales(claim, found).some((scale) => {
    const converted = value * factor * scale;
    // 20 KiB is near 20 KB, but the same digits with another unit are a slip and no rounding.
    if (factor !== 1 && sharesDigits(claim.quantity, found.quantity)) return isSameValue(claimed.value, converted);
    // The calendar converts loosely: four weeks are a month.
    const isLoose = unit.dimension === 'time' && factor !== 1 && claim.quantity.isInWords;
    if (isLoose && isFairRounding(claimed, 'near', converted)) return true;
    return states(claim.quantity, claimed, found.quantity, converted);
  });
}

/** One side or both name no known unit, which is never a conflict. */
function agreesInDoubt(claim: Side, found: Side): boolean {
  if (claim.reading.unit && found.reading.unit) return false;
  const values = hiddenScales(claim, found).map((scale) => found.reading.value * scale);
  const candidates = [...values, ...conversionsInDoubt(claim, found)];
  return candidates.some((value) => states(claim.quantity, claim.reading, found.quantity, value));
}

function isSupportedBy(agrees: typeof agreesInDoubt, claim: Quantity, sentence: Facts, passage: Facts): boolean {
  const claimedSides = claim.readings.map((reading): Side => ({ reading, quantity: claim, text: sentence }));
  const candidates = passage.quantities.filter((found) => signsAgree(claim, found));
  return candidates.some((quantity) =>
    quantity.readings.some((reading) =>
      claimedSides.some((side) => agrees(side, { reading, quantity, text: passage })),
    ),
  );
}

function hasKnownUnit({ readings }: Quantity): boolean {
  return readings.every(({ unit }) => unit);
}

function differsInScale(claim: Quantity, found: Quantity): boolean {
  const areExplicit = [claim, found].every(({ scale, readings }) => scale > 1 && readings.length === 1);
  return areExplicit && !claim.readings.some(({ value }) => value === found.readings[0]?.value);
}

/** The same digits between the same words are the claim's source, so stray digits elsewhere cannot excuse the unit. */
function isContradicted(claim: Quantity, { quantities }: Facts): boolean {
  return quantities.some((found) => {
    const isInSamePlace = found.previousWord === claim.previousWord && found.nextWord === claim.nextWord;
    if (!isInSamePlace || !sharesDigits(claim, found)) return false;
    return (hasKnownUnit(claim) && hasKnownUnit(found)) || differsInScale(claim, found);
  });
}

function standsLoose({ digits, scale }: Quantity, { looseNumbers }: Facts): boolean {
  // Nearly every text holds a stray single digit, which is no sign of millions.
  return digits.some((value) => looseNumbers.has(value) && (scale === 1 || !/^\d$/.test(String(value))));
}

function isInPeriod({ period }: Quantity, { years }: Facts): boolean {
  return period !== undefined && [...years].some((year) => covers(period, year));
}

/** A small count may sum up a list, a run of years, or words that code cannot read. */
function mayBeCounted(claim: Quantity, passage: Facts): boolean {
  const { value = 0, unit } = claim.readings[0] ?? {};
  if (!unit) return claim.isCount && claim.nextWord !== '' && passage.listLengths.has(value);
  if (unit.dimension !== 'time') return false;
  const years = Math.round((value * unit.factor) / YEAR.factor);
  const spansYears = [...passage.years].some((year) => passage.years.has(year + value));
  const countsBothEnds = value > 1 && [...passage.years].some((year) => passage.years.has(year + value - 1));
  if (years === value && (spansYears || countsBothEnds)) return true;
  const durations = passage.quantities.filter(({ readings }) => readings[0]?.unit?.dimension === 'time');
  return claim.isInWords && value <= LARGEST_COUNTING_WORD && !durations.some(({ isFigure }) => isFigure);
}

export function isQuantitySupported(claim: Quantity, sentence: Facts, passages: readonly Facts[]): boolean {
  if (passages.some((passage) => isSupportedBy(agreesInKnownUnits, claim, sentence, passage))) return true;
  if (passages.some((passage) => isContradicted(claim, passage))) return false;
  return passages.some(
    (passage) =>
      isSupportedBy(agreesInDoubt, claim, sentence, passage) ||
      (claim.isYear && claim.readings.some(({ value }) => passage.years.has(value))) ||
      standsLoose(claim, passage) ||
      isInPeriod(claim, passage) ||
      mayBeCounted(claim, passage),
  );
}

/** Whether the same digits stand in a passage, so that the fault must lie in the unit, currency or scale. */
export function differsOnlyInUnit(claim: Quantity, passages: readonly Facts[]): boolean {
  const candidates = passages.flatMap(({ quantities }) => quantities);
  return candidates.some((found) => signsAgree(claim, found) && sharesDigits(claim, found));
}
