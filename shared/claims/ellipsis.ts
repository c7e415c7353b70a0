import { scaled } from './numerals.ts';
import type { Quantity, Reading } from './quantities.ts';
import { matchAt } from './text.ts';
import { AFTER_BARE_NUMBER } from './vocabulary/qualifiers.ts';

const NEIGHBOURS = 3;
const REACH = 120;
const SENTENCE_END = /[.!?](?:\s+\p{Lu}|\n)|。/u;

/** No noun follows it, so it counts nothing of its own. */
function isBare(text: string, quantity: Quantity): boolean {
  if (quantity.isYear || !quantity.isFigure || quantity.readings.some(({ unit }) => unit)) return false;
  return matchAt(text, quantity.end, AFTER_BARE_NUMBER) !== null;
}

function borrowed(text: string, bare: Quantity, donor: Quantity): Reading[] {
  const isNear = bare.start - donor.end <= REACH && !SENTENCE_END.test(text.slice(donor.end, bare.start));
  if (!isNear || donor.isYear) return [];
  const amounts = bare.scale === 1 ? scaled(bare.readings, donor.scale) : bare.readings;
  const units = new Set(donor.readings.map(({ unit }) => unit));
  return [...units].flatMap((unit) => amounts.map((amount) => ({ ...amount, unit })));
}

/** A bare number may be in the unit and scale of one earlier in its sentence: "€15.6 billion, of which 3.8 in Asia". */
export function withOmittedUnits(text: string, quantities: readonly Quantity[]): Quantity[] {
  return quantities.map((quantity, index) => {
    if (!isBare(text, quantity)) return quantity;
    const donors = quantities.slice(Math.max(0, index - NEIGHBOURS), index);
    const readings = donors.flatMap((donor) => borrowed(text, quantity, donor));
    return { ...quantity, readings: [...quantity.readings, ...readings] };
  });
}
