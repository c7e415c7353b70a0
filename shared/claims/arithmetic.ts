import type { Quantity, Reading } from './quantities.ts';
import { isFairRounding, roundsTo } from './rounding.ts';

/** More figures than a sentence holds. The bound keeps the search over pairs cheap on any input. */
const MOST_OPERANDS = 16;

/** The results of one operation on two values, in base units, that could be written in the claim's dimension. */
function results(left: Reading, right: Reading, dimension: string | undefined): number[] {
  const [leftDimension, rightDimension] = [left.unit?.dimension, right.unit?.dimension];
  const [first, second] = [inBaseUnit(left), inBaseUnit(right)];
  const areAlike = leftDimension === rightDimension || !leftDimension || !rightDimension;
  const keepsDimension = !dimension || dimension === leftDimension;
  const values: number[] = [];
  if (areAlike && (keepsDimension || (dimension === 'points' && leftDimension === 'percent'))) {
    values.push(first + second, first - second);
  }
  if (areAlike && dimension === 'percent') values.push((first / second) * 100, ((first - second) / second) * 100);
  if (areAlike && !dimension) values.push(first / second);
  if (keepsDimension && rightDimension === 'percent') values.push((first * second) / 100);
  else if (keepsDimension) values.push(first * right.value, first / right.value);
  // Two unlike things may multiply or divide into a third: a price and a weight, a distance and a time.
  if (!areAlike && !dimension) values.push(left.value * right.value, left.value / right.value);
  if (keepsDimension && rightDimension === 'percent')
    values.push(first * (1 + second / 100), first * (1 - second / 100));
  // Energy is counted in watt-hours, and time in seconds.
  if (dimension === 'energy' && leftDimension === 'power') values.push((first * second) / 3600);
  if (dimension === 'power' && leftDimension === 'energy') values.push((first / second) * 3600);
  if (dimension === 'time' && leftDimension === 'energy') values.push((first / second) * 3600);
  return values;
}

function inBaseUnit({ value, unit }: Reading): number {
  return value * (unit?.factor ?? 1);
}

function signedReadings({ readings, sign }: Quantity): Reading[] {
  return sign === 'negative' ? readings.map((reading) => ({ ...reading, value: -reading.value })) : readings;
}

/** A price is multiplied or divided by an amount in the unit that it is a price per: $139/kWh times 2 MWh. */
function asCount(reading: Reading, rate: Quantity): Reading {
  const per = rate.per?.find(({ dimension }) => dimension === reading.unit?.dimension);
  return per ? { ...reading, value: inBaseUnit(reading) / per.factor, unit: undefined } : reading;
}

function givesClaim(claim: Quantity, left: Reading, right: Reading): boolean {
  return claim.readings.some((claimed) => {
    const exact = results(left, right, claimed.unit?.dimension ?? (claim.isYear ? 'year' : undefined));
    const values = exact.map((value) => Math.abs(value) / (claimed.unit?.factor ?? 1));
    // Years, and figures that leave their unit to a neighbour, add up as they are written.
    if (!left.unit || !right.unit) values.push(Math.abs(left.value - right.value), left.value + right.value);
    return values.some(
      (value) => roundsTo(value, claimed) || (claim.hedge && isFairRounding(claimed, claim.hedge, value)),
    );
  });
}

/** The running totals of the operands that are alike, so that a sum may have more than two terms. */
function subtotals(operands: readonly Quantity[]): Reading[] {
  const totals = new Map<string | undefined, number>();
  return operands.flatMap((operand) => {
    const [reading] = operand.readings;
    if (!reading || operand.isYear || !operand.isFigure) return [];
    const earlier = totals.get(reading.unit?.dimension);
    const total = (earlier ?? 0) + inBaseUnit(reading);
    totals.set(reading.unit?.dimension, total);
    return earlier === undefined ? [] : [{ ...reading, value: total / (reading.unit?.factor ?? 1) }];
  });
}

/** Whether one operation on two of the operands, or their sum, gives the claim, to the precision written. */
export function isCalculatedFrom(claim: Quantity, supported: readonly Quantity[]): boolean {
  const operands = supported.slice(0, MOST_OPERANDS);
  if (subtotals(operands).some((sum) => givesClaim(claim, sum, { ...sum, value: 0 }))) return true;
  for (const left of operands) {
    for (const right of operands.filter((operand) => operand !== left)) {
      const counts = signedReadings(right).map((reading) => asCount(asCount(reading, left), claim));
      if (signedReadings(left).some((first) => counts.some((second) => givesClaim(claim, first, second)))) return true;
    }
  }
  return false;
}
