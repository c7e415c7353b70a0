import { isCalculatedFrom } from './arithmetic.ts';
import { findAbsentDates } from './compare-dates.ts';
import { differsOnlyInUnit, isQuantitySupported } from './compare-quantities.ts';
import { type Facts, readFacts } from './facts.ts';
import { identifierKey, isNameInDoubt, supportedIdentifierKeys } from './identifiers.ts';
import type { Quantity } from './quantities.ts';
import { findQuotations, isQuotationSupported, quotableTexts } from './quotations.ts';
import { contains, type Span, textBefore } from './text.ts';
import { supportedUrlKeys, urlKey } from './urls.ts';

/** `text` is the fact as the sentence writes it. A quotation comes without its marks. */
export type Mismatch = { kind: 'quotation' | 'number' | 'date' | 'unit' | 'url'; text: string };

type Fault = Span & { kind: Mismatch['kind'] };

const VERSION = /^\d+\.\d+$/;

function faultsOf(kind: Fault['kind'], spans: readonly Span[]): Fault[] {
  return spans.map(({ start, end }) => ({ kind, start, end }));
}

function quotationFaults(sentence: string, passages: readonly string[]): Fault[] {
  const quotations = findQuotations(sentence);
  const quotable = quotations.length > 0 ? passages.flatMap(quotableTexts) : [];
  const absent = quotations.filter(({ start, end }) => !isQuotationSupported(sentence.slice(start, end), quotable));
  return absent.map(({ start, end }) => ({ kind: 'quotation', start: start + 1, end: end - 1 }));
}

function urlFaults(sentence: string, claim: Facts, passages: readonly string[]): Fault[] {
  const known = new Set(claim.urls.length > 0 ? passages.flatMap(supportedUrlKeys) : []);
  const absent = claim.urls.filter(({ start, end }) => !known.has(urlKey(sentence.slice(start, end))));
  return faultsOf('url', absent);
}

function identifierFaults(
  { identifiers, prose }: Facts,
  sources: readonly Facts[],
  names: ReadonlySet<string>,
): Fault[] {
  const figures = sources.flatMap(({ quantities }) => quantities).flatMap(({ digits }) => digits);
  const numbers = new Set([...figures, ...sources.flatMap(({ looseNumbers }) => [...looseNumbers])]);
  const absent = identifiers.filter(({ start, end }) => {
    const key = identifierKey(prose.slice(start, end));
    if (names.has(key) || names.has(key.replace(/(?<=\d)s$/, ''))) return false;
    return sources.length === 0 || !isNameInDoubt(key, names, numbers);
  });
  return faultsOf('number', absent);
}

/** Settles a number that is part of a name: "GPT 4" is GPT4, and Python 3.10 is not Python 3.1. */
function verdictAsName(quantity: Quantity, prose: string, names: ReadonlySet<string>): boolean | undefined {
  const digits = prose.slice(quantity.start, quantity.end);
  const name = /([a-z]+)[ -]$/i.exec(textBefore(prose, quantity.start, 24))?.[1];
  if (!name || !/^[\d.]+$/.test(digits)) return undefined;
  if (/^[A-Z]/.test(name) && names.has(identifierKey(name + digits))) return true;
  const isVersion = /^(?:version|release)$/i.test(name);
  const isNamedVersion = /^[A-Z]/.test(name) && VERSION.test(digits);
  if ((isVersion || isNamedVersion) && names.has(digits)) return true;
  const isPadded = VERSION.test(digits) && /\.[1-9]0$/.test(digits);
  return isPadded && (isVersion || /^[A-Z]/.test(name)) ? names.has(digits) : undefined;
}

function quantityFaults(
  claim: Facts,
  sources: readonly Facts[],
  names: ReadonlySet<string>,
  calculated = false,
): Fault[] {
  const { supported = [], absent = [] } = Object.groupBy(claim.quantities, (quantity) => {
    const verdict = verdictAsName(quantity, claim.prose, names) ?? isQuantitySupported(quantity, claim, sources);
    return verdict ? 'supported' : 'absent';
  });
  const ratios = claim.ratios.filter((ratio) => isQuantitySupported(ratio, claim, sources));
  const figures = absent.filter(({ isFigure, start }) => isFigure && !ratios.some((ratio) => contains(ratio, start)));
  const wrong = figures.filter((quantity) => !(calculated && isCalculatedFrom(quantity, supported)));
  return wrong.map((quantity) => {
    const plainKind = quantity.isYear ? 'date' : 'number';
    const isName = verdictAsName(quantity, claim.prose, names) !== undefined;
    return {
      kind: !isName && differsOnlyInUnit(quantity, sources) ? 'unit' : plainKind,
      start: quantity.start,
      end: quantity.end,
    };
  });
}

/**
 * The quotations, numbers, dates, units and addresses in a sentence that its cited passages do not hold, in order.
 * `calculated` also admits the result of one operation on two of the sentence's supported numbers, or their sum.
 * A figure whose digits stand in a passage passes unless a known unit, scale or currency conflicts.
 * An empty result does not make the sentence true: what the figures are said to mean is for a model to judge.
 */
export function checkFacts(
  sentence: string,
  passages: readonly string[],
  options?: { calculated?: boolean },
): Mismatch[] {
  const claim = readFacts(sentence);
  const sources = passages.map(readFacts);
  const names = new Set(sources.flatMap(({ prose }) => supportedIdentifierKeys(prose)));
  const faults = [
    ...quotationFaults(sentence, passages),
    ...urlFaults(sentence, claim, passages),
    ...faultsOf('date', findAbsentDates(claim, sources)),
    ...identifierFaults(claim, sources, names),
    ...quantityFaults(claim, sources, names, options?.calculated),
  ];
  const mismatches = new Map<string, Mismatch>();
  for (const { kind, start, end } of faults.sort((left, right) => left.start - right.start)) {
    const text = sentence.slice(start, end).trim();
    mismatches.set(`${kind} ${text}`, { kind, text });
  }
  return [...mismatches.values()];
}

/** One plain clause, for the repairing model and for users. */
export function describeMismatch({ kind, text }: Mismatch): string {
  switch (kind) {
    case 'quotation':
      return `the quotation "${text}" is not in the cited passages`;
    case 'number':
      return `the ${/^\p{L}+\d/u.test(text) ? 'name' : 'number'} ${text} is not in the cited passages`;
    case 'date':
      return `the date ${text} is not in the cited passages`;
    case 'unit':
      return `the figure ${text} has a different unit, currency or scale in the cited passages`;
    case 'url':
      return `the URL ${text} is not in the cited passages`;
  }
}
