import { type Span, spanOf } from './text.ts';
import { SCALES } from './vocabulary/numbers.ts';
import { LEADING_UNITS, UNITS } from './vocabulary/units.ts';

/** A full stop joins only after a digit: s.155 and Fig.2 are an abbreviation and a number. */
const TOKEN = /[a-z\d]+(?:(?<=\d[a-z]{0,8})\.\d[a-z\d]*)*/gi;
const NUMBER = /^(?:\d+(?:\.\d+)?(?:e\d{1,2}|e|x10)?|[1-9]\d{0,2}(?:\.\d{3})+)$/;
const NUMBER_SUFFIX = /^(?:st|nd|rd|th|er|ers|re|eme|e|x|X|x\d+|fold)$/;

function isWhole(term: Span | undefined, word: string): boolean {
  return term?.start === 0 && term.end === word.length;
}

/** True for 40, 40MW, 1.5bn, USD40, FY2025 and 3rd, whose digits are read as a number. */
function isQuantity(token: string): boolean {
  const [, prefix = '', digits = '', suffix = ''] = /^([a-z]*)([\d.]+)(.*)$/i.exec(token) ?? [];
  if (!NUMBER.test(digits)) return false;
  if (prefix && !/^[FC]Y$/.test(prefix) && !isWhole(LEADING_UNITS.startingAt(prefix, 0), prefix)) return false;
  if (suffix === '' || NUMBER_SUFFIX.test(suffix) || NUMBER.test(digits + suffix)) return true;
  return isWhole(UNITS.startingAt(suffix, 0), suffix) || isWhole(SCALES.startingAt(suffix, 0), suffix);
}

/** Names with digits in them, which are compared by spelling and not by value: S3, H100, 5G, 2.3.1. */
export function findIdentifiers(text: string): Span[] {
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => /\d/.test(token) && !isQuantity(token));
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
      if (/^v\d+\./i.test(token)) keys.push(token.replace(/\..*/, ''));
      if (adjoins && /^[a-z]+$/i.test(previous.token)) keys.push(previous.token + token);
    }
    // A unit that the vocabulary lacks may still be closed up: 350kN for 350 kN.
    if (adjoins && /^[\d.]+$/.test(previous.token) && /^[a-z]+$/i.test(token)) keys.push(previous.token + token);
    previous = { token, end: index + token.length };
  }
  return keys.map(identifierKey);
}
