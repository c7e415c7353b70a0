import { blank, fold, isWordLetter, type Span, spansOf } from './text.ts';

/** Each opening mark, and the marks that may close it. */
const CLOSERS: Record<string, string> = {
  '"': '"”',
  '“': '”"',
  '”': '”',
  '„': '“”"',
  '«': '»',
  '»': '«',
  '‹': '›',
  '「': '」',
  '『': '』',
  '‘': "’'",
  '‚': '‘’',
  "'": "'’",
};
const APOSTROPHES = "'’";
const CODE_SPAN = /`[^`]*`/g;
const GAP = /\.{3}|\. \. \.|…|\[[^[\]]*\]/g;
const FOOTNOTE = /\[\^?\d{1,3}\\?\]/g;

function isInWord(character: string | undefined): boolean {
  return isWordLetter(character) || /\d/.test(character ?? '');
}

/** A mark that touches the word before it is an apostrophe or an inch sign, and '90s opens nothing. */
function opens(text: string, index: number): boolean {
  const mark = text.charAt(index);
  if (!`"'”`.includes(mark)) return true;
  const ahead = text.slice(index + 1, index + 5);
  if (mark === "'" && (/^(?:\d0s|s\b)/.test(ahead) || /[.)\]\0]/.test(text.charAt(index - 1)))) return false;
  const touchesWord = /[\p{sc=Latin}\d]/u.test(text.charAt(index - 1));
  return !touchesWord && /^\S/.test(ahead);
}

/** The outermost quotations, marks included. Marks inside a code span are code. */
export function findQuotations(sentence: string): Span[] {
  const text = blank(sentence, spansOf(sentence, CODE_SPAN));
  const spans: Span[] = [];
  // Once a search for a closer has failed it would fail again, and repeating it would take quadratic time.
  const neverClosed = new Set<string>();
  for (let start = 0; start < text.length; start++) {
    const mark = text.charAt(start);
    const closers = CLOSERS[mark];
    if (!closers || neverClosed.has(mark) || !opens(text, start)) continue;
    const close = findCloser(text, start + 1, closers);
    if (close === undefined) {
      neverClosed.add(mark);
      continue;
    }
    spans.push({ start, end: close + 1 });
    start = close;
  }
  return spans;
}

function findCloser(text: string, from: number, closers: string): number | undefined {
  for (let index = from; index < text.length; index++) {
    const character = text.charAt(index);
    const isApostrophe = APOSTROPHES.includes(character) && isInWord(text[index + 1]);
    if (closers.includes(character) && !isApostrophe) return index;
  }
  return undefined;
}

/** The words alone, between single spaces: case, punctuation and line breaks do not change a quotation. */
function wording(text: string): string {
  const letters = fold(text.normalize('NFKC')).toLowerCase();
  const spaced = letters.replace(/[\u00ad\u064b-\u0652]/g, '').replace(/[\u3040-\u9fff]/g, ' $& ');
  return ` ${spaced} `.replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ');
}

/** A hyphen at the end of a line may split a word, so the passage is read both ways. */
export function quotableTexts(passage: string): string[] {
  const text = passage.replace(FOOTNOTE, ' ');
  return [...new Set([text, text.replace(/-\n */g, '')])].map(wording);
}

/** The stretches between ellipses and insertions. One that touches an insertion may be part of a word: [t]he. */
function fragmentsOf(quoted: string): string[] {
  const gaps = [...spansOf(quoted, GAP), { start: quoted.length, end: quoted.length }];
  const fragments = gaps.map((gap, index) => {
    const start = gaps[index - 1]?.end ?? 0;
    let fragment = wording(quoted.slice(start, gap.start));
    if (quoted[start - 1] === ']' && isInWord(quoted[start])) fragment = fragment.trimStart();
    if (quoted[gap.start] === '[' && isInWord(quoted[gap.start - 1])) fragment = fragment.trimEnd();
    return fragment;
  });
  return fragments.filter((fragment) => fragment.trim() !== '');
}

function holdsInOrder(passage: string, fragments: readonly string[]): boolean {
  let position = 0;
  for (const fragment of fragments) {
    const found = passage.indexOf(fragment, position);
    if (found < 0) return false;
    position = found + fragment.trimEnd().length;
  }
  return true;
}

/** `quotation` includes its marks, and `passages` come from `quotableTexts`. One passage must hold all of it. */
export function isQuotationSupported(quotation: string, passages: readonly string[]): boolean {
  const fragments = fragmentsOf(quotation.slice(1, -1));
  return passages.some((passage) => holdsInOrder(passage, fragments));
}
