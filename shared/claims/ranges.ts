import { scaled } from './numerals.ts';
import type { Quantity, Reading } from './quantities.ts';
import { LIST_LINK, RANGE_LINK } from './vocabulary/qualifiers.ts';
import { HOUR, MINUTE } from './vocabulary/units.ts';

const LONGEST_LINK = 40;
const MOST_READINGS = 32;

function hasUnit({ readings }: Quantity): boolean {
  return readings.some(({ unit }) => unit);
}

function inUnitsOf(donor: Quantity, readings: readonly Reading[]): Reading[] {
  const units = new Set(donor.readings.map(({ unit }) => unit));
  return [...units].flatMap((unit) => readings.map((reading) => ({ ...reading, unit: reading.unit ?? unit })));
}

/** The old readings stay, because "from 500 to 2 million" shares less than "from 3 to 5 million". */
function addReadings(quantity: Quantity, readings: readonly Reading[]): void {
  quantity.readings = [...quantity.readings, ...readings].slice(0, MOST_READINGS);
}

function shareLeftwards(left: Quantity, right: Quantity): void {
  const borrowsUnit = left.readings.some(({ unit }) => !unit) && hasUnit(right);
  const borrowsScale = left.scale === 1 && right.scale > 1;
  const amounts = borrowsScale ? [...scaled(left.readings, right.scale), ...left.readings] : left.readings;
  if (borrowsUnit) addReadings(left, inUnitsOf(right, amounts));
  else if (borrowsScale) addReadings(left, scaled(left.readings, right.scale));
  if (borrowsScale) left.scale = right.scale;
}

function shareRightwards(left: Quantity, right: Quantity): void {
  // The 360m of £340-360m has one reading in metres and one that waits for a unit.
  const bare = right.readings.filter(({ unit }) => !unit);
  if (hasUnit(left)) addReadings(right, inUnitsOf(left, bare));
}

/** After hours, m stands for minutes: 2h 33m. */
function readAsMinutes(left: Quantity, right: Quantity): void {
  const metres = right.readings.find(({ unit }) => unit?.dimension === 'length' && unit.factor === 1);
  if (metres && left.readings[0]?.unit?.factor === HOUR.factor) right.readings = [{ ...metres, unit: MINUTE }];
}

/** "1 hour 30 minutes" also reads as 90 minutes. */
function addUpDuration(left: Quantity, right: Quantity): void {
  const [larger, smaller] = [left.readings[0], right.readings[0]];
  if (larger?.unit?.dimension !== 'time' || smaller?.unit?.dimension !== 'time') return;
  if (larger.unit.factor <= smaller.unit.factor) return;
  const total = { ...smaller, value: smaller.value + (larger.value * larger.unit.factor) / smaller.unit.factor };
  addReadings(left, [total]);
  addReadings(right, [total]);
}

/** Lets the members of a range or list share what is written once: 10-15%, $3 to 5 million, about 4 or 5 days. */
export function shareUnits(text: string, quantities: readonly Quantity[]): void {
  for (let index = quantities.length - 1; index > 0; index--) {
    const [left, right] = [quantities[index - 1], quantities[index]];
    if (!left || !right || right.start - left.end > LONGEST_LINK) continue;
    const link = text.slice(left.end, right.start);
    const isRange = RANGE_LINK.test(link);
    if (!isRange && !LIST_LINK.test(link)) continue;
    if (!left.isYear || isRange) shareLeftwards(left, right);
    if (link.trim() === '') readAsMinutes(left, right);
    if (/^ ?(?:and )?$/.test(link)) addUpDuration(left, right);
    if (!isRange && link !== ' and ') continue;
    shareRightwards(left, right);
    if (isRange) right.hedge ??= left.hedge;
  }
}
