import { type Span, spanOf } from './text.ts';
import { LEADING_UNITS } from './vocabulary/units.ts';

/** A full stop joins only after a digit: s.155 and Fig.2 are an abbreviation and a number. */
const TOKEN = /[a-z\d]+(?:(?<=\d[a-z]{0,8})\.\d[a-z\d]*)*/gi;
const NUMBER = /^(?:\d+(?:\.\d+)?(?:e\d{1,2}|e|x10)?|[1-9]\d{0,2}(?:\.\d{3})+)$/;
const SUFFIX = /^(?:[a-z]*|x\d+|k?m[23]|[a-z]*CO2e?)$/i;
/** Letters before an amount this large are a currency, known or not: N500bn, Tk1,200. */
const AMOUNT_END = /^(?:,\d{3}|[mbt]n?| (?:[mb]illion|trillion|crore))\b/;

/** True for 40, 350kN, 1.5bn, USD40, FY2025 and 3rd, whose digits are read as a number. */
function isQuantity(token: string, after: string): boolean {
  const [, prefix = '', digits = '', suffix = ''] = /^([a-z]*)([\d.]+)(.*)$/i.exec(token) ?? [];
  if (!NUMBER.test(digits)) return false;
  const isAmount = /^[A-Z]/.test(prefix) && AMOUNT_END.test(suffix + after);
  const isCurrency = isAmount || LEADING_UNITS.startingAt(prefix, 0)?.end === prefix.length;
  if (prefix && !/^[FC]Y$/.test(prefix) && !isCurrency) return false;
  return SUFFIX.test(suffix) || NUMBER.test(digits + suffix);
}

/** Names with digits in them, which are compared by spelling and not by value: S3, H100, 2.3.1. */
export function findIdentifiers(text: string): Span[] {
  const tokens = [...text.matchAll(TOKEN)].filter(({ 0: token, index }) => {
    const end = index + token.length;
    return /\d/.test(token) && !isQuantity(token, text.slice(end, end + 10));
  });
  // In "m2" after a number, the digit belongs to the unit.
  return tokens.filter(([token]) => !/^k?m[23]$/.test(token)).map(spanOf);
}

export function identifierKey(identifier: string): string {
  return identifier.toLowerCase().replace(/^v(?=\d)/, '');
}

/** The keys that a passage supports, with "GPT-4" also as gpt4, "s3Bucket" as s3 and "H100s" as h100. */
export function supportedIdentifierKeys(text: string): string[] {
  const keys: string[] = [];
  let previous = { token: '', end: 0 };
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const adjoins = index - previous.end === 1;
    if (/\d/.test(token)) {
      keys.push(token, token.replace(/(?<=\d)s$/, ''), token.replace(/^[a-z]+(?=\d+\.\d)/i, ''));
      for (const part of token.split(/(?<=[a-z\d])(?=[A-Z])/)) keys.push(part);
      // Release 3.12.0 is also release 3.12.
      if (/^v?\d+\.\d+\.[\dx]+$/i.test(token)) keys.push(token.replace(/\.[\dx]+$/, ''));
      if (/^v\d+\.|^\d+\.\d+\./i.test(token)) keys.push(token.replace(/\..*/, ''));
      if (adjoins && /^[a-z]+$/i.test(previous.token)) keys.push(previous.token + token);
    }
    previous = { token, end: index + token.length };
  }
  return keys.map(identifierKey);
}

/** A name that the passage lacks may be common knowledge, as S3 is. H200 for H100, or a lone version, is a fault. */
export function isNameInDoubt(key: string, names: ReadonlySet<string>, numbers: ReadonlySet<number>): boolean {
  const shapeOf = (name: string): string => name.replace(/\d+/g, '0');
  if ([...names].some((name) => shapeOf(name) === shapeOf(key))) return false;
  const parts = key.match(/\d+(?:\.\d+)*/g) ?? [];
  return /^[a-z]+\d{1,3}(?:\.\d)?[a-z]*$/.test(key) || parts.every((part) => numbers.has(Number(part)));
}
