import type { Sample } from './corpus.ts';
import type { Random } from './random.ts';

export type Case = { sentence: string; passages: string[]; calculated?: boolean };

/** Makes a case from a sample, or nothing if the sample has no place for it. It never consults the checker. */
export type Edit = (sample: Sample, random: Random) => Case | undefined;

// These patterns are the benchmark's own, so a fact that the checker cannot read is still planted.
export const ADDRESS = /https?:\/\/[^\s)`>"]*[\w/]/g;
export const NUMBER = /(?<![\w.,/#-])\d+(?:,\d{3})*(?:\.\d+)*(?![\d/-])(?![a-z]+\d)/g;
export const ISO_DATE = /\b(20\d\d)-(\d\d)-(\d\d)\b/g;
export const QUOTATION = /(?<=^|[ (])"([A-Za-z][^"`]{2,}[^"` ])"/g;
export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

function hide(text: string, pattern: RegExp): string {
  return text.replace(pattern, (match) => '_'.repeat(match.length));
}

/** Matches in a sentence, leaving out those inside an address, and quotation marks that belong to code. */
export function matchesIn(sentence: string, pattern: RegExp): RegExpExecArray[] {
  const prose = pattern === QUOTATION ? hide(sentence, /`[^`]*`/g) : sentence;
  const matches = [...(pattern === ADDRESS ? prose : hide(prose, ADDRESS)).matchAll(pattern)];
  return matches.filter((match) => sentence.startsWith(match[0], match.index));
}

type Rewrite = (match: RegExpExecArray, random: Random, sample: Sample) => string | undefined;

/** An edit that rewrites one match of a pattern and cites the sentence's own passage. */
export function rewriting(pattern: RegExp, rewrite: Rewrite): Edit {
  return (sample, random) => {
    const { sentence, passage } = sample;
    const match = random.pick(matchesIn(sentence, pattern));
    const replacement = match && rewrite(match, random, sample);
    if (!match || replacement === undefined || replacement === match[0]) return undefined;
    const edited = sentence.slice(0, match.index) + replacement + sentence.slice(match.index + match[0].length);
    return { sentence: edited, passages: [passage] };
  };
}
