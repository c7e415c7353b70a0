import type { Facts } from './facts.ts';
import type { Quantity, Reading } from './quantities.ts';

/** One reading of a figure, with the sentence or passage that it stands in. */
export type Side = { reading: Reading; quantity: Quantity; text: Facts };

const THOUSANDS = [1e3, 1e6, 1e9, 1e12];
/** Abbreviations, as against ordinary words: kt, Tg, MMbbl. */
const SYMBOL = /^(?!(?:a|an|as|at|by|in|is|it|of|on|or|to)$)(?:\p{L}{1,2}|\p{L}+\p{Lu}\p{L}*)$/u;

/** 216.1 is unlikely to turn up twice by chance, and 5 or 3,000 is not. */
function isDistinctive({ digits }: Quantity): boolean {
  return digits.some((value) => /[1-9].*[1-9]/.test(String(value)));
}

/** A word that code does not know may be a unit or a scale, unless both sides go on with that same word. */
function mayHideFactor({ quantity }: Side, other: Side): boolean {
  if (quantity.isYear || !quantity.isFigure || quantity.endsInUnit) return false;
  if (quantity.nextWord !== '' && quantity.nextWord === other.quantity.nextWord) return false;
  return isDistinctive(quantity) || SYMBOL.test(quantity.nextWord);
}

function scalesLeftOut(side: Side, other: Side): number[] {
  const { quantity, text } = side;
  if (quantity.scale > 1 || quantity.isYear || other.quantity.isYear || !quantity.isFigure) return [];
  if (quantity.endsInUnit || side.reading.value >= 1e6) return [];
  if (text.isTable && text.looseScales.length > 0) return text.looseScales;
  // "€15.6 billion, of which 3 in Asia" leaves out a scale that it has just used.
  const usedNearby = quantity.isCount ? [] : text.quantities.map(({ scale }) => scale);
  const mayBeAny = mayHideFactor(side, other) || (text.isTable && isDistinctive(quantity));
  return [...new Set([...text.looseScales, ...usedNearby, ...(mayBeAny ? THOUSANDS : [])])];
}

/** The factors by which the passage's figure may differ from the claim's, because either leaves its scale unsaid. */
export function hiddenScales(claim: Side, found: Side): number[] {
  const inSentence = scalesLeftOut(claim, found).map((scale) => 1 / scale);
  return [1, ...scalesLeftOut(found, claim), ...inSentence];
}

/** What the passage's figure may come to in the claim's terms, when only one of the two has a known unit. */
export function conversionsInDoubt(claim: Side, found: Side): number[] {
  const [known, unknown] = claim.reading.unit ? [claim, found] : [found, claim];
  const [{ unit }, { value, precision }] = [known.reading, found.reading];
  if (!unit || unknown.quantity.isYear || !unknown.quantity.isFigure) return [];
  if (unit.dimension === 'percent' && known === claim) {
    // A proportion of 0.42 is 42%, and a ratio of 1.42 or 0.58 is a change of 42%.
    const proportions = precision < 1 && value < 10 ? [value * 100, Math.abs(value - 1) * 100] : [];
    return [...proportions, ...found.text.looseScales.map((scale) => (value * 100) / scale)];
  }
  // A table or a piece of code names its unit apart from the number, and a setting is often in seconds or bytes.
  const named = unknown.text.looseUnits.filter(({ dimension }) => dimension === unit.dimension);
  const usual = unknown.quantity.isCount ? [] : usualSizes(unit.dimension);
  const sizes = [...named.map(({ factor }) => factor), ...usual];
  const factors = sizes.map((size) => (known === claim ? size / unit.factor : unit.factor / size));
  const converted = hiddenScales(claim, found).flatMap((scale) => factors.map((factor) => factor * scale));
  const areBothScaled = claim.quantity.scale > 1 && found.quantity.scale > 1;
  const steps = mayHideFactor(unknown, known) && !areBothScaled ? stepsFrom(unit.dimension) : [];
  return [...converted, ...steps.flatMap((step) => [step, 1 / step])].map((factor) => value * factor);
}

/** What an unknown unit may be worth in a known one: a metric prefix, or a hundredth as cents and shares are. */
function stepsFrom(dimension: string): number[] {
  if (dimension === 'percent') return [100];
  const isCurrency = /^[A-Z]{3}$/.test(dimension);
  return isCurrency ? [100] : THOUSANDS;
}

function usualSizes(dimension: string): number[] {
  if (dimension === 'time') return [1, 1e-3];
  return dimension.startsWith('bytes') ? [1] : [];
}
