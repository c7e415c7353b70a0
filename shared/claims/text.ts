export type Span = { start: number; end: number };

/** Stands in for text that one reader has claimed, so that the next neither reads it nor joins across it. */
const BLANK = '\u0000';
const DIGIT_ZEROS = [0x0660, 0x06f0, 0x0966, 0x2080];
const FULL_WIDTH_OFFSET = 0xfee0;
const LOOKALIKES: Record<string, string> = {
  '\u00a0': ' ',
  '\u2007': ' ',
  '\u2009': ' ',
  '\u202f': ' ',
  '\u3000': ' ',
  '\u2010': '-',
  '\u2011': '-',
  '\u2013': '-',
  '\u2212': '-',
  '\u066a': '%',
  '\u066b': '.',
  '\u066c': ',',
  '\u00b5': 'μ',
  '\u301c': '~',
  '’': "'",
  '￥': '¥',
  // The full-width comma parts clauses, so it must not become a thousands separator.
  '，': '、',
};

function foldCharacter(character: string): string {
  const lookalike = LOOKALIKES[character];
  if (lookalike) return lookalike;
  const code = character.charCodeAt(0);
  if (code >= 0xff01 && code <= 0xff5e) return String.fromCharCode(code - FULL_WIDTH_OFFSET);
  const zero = DIGIT_ZEROS.find((first) => code >= first && code <= first + 9);
  return zero === undefined ? character : String(code - zero);
}

/** Respells digits, spaces and dashes in ASCII. The length is kept, so a span also fits the original. */
export function fold(text: string): string {
  const folded = text.replace(/[\u00a0-\uffff]/g, foldCharacter);
  // Medical journals raise the decimal point.
  return folded.replace(/(?<=\d)·(?=\d)/g, '.').replace(/(?<=\d)、(?=000|\d{3}、\d{3})/g, ',');
}

export function blank(text: string, spans: readonly Span[]): string {
  if (spans.length === 0) return text;
  const characters = text.split('');
  for (const { start, end } of spans) characters.fill(BLANK, start, end);
  return characters.join('');
}

export function contains({ start, end }: Span, index: number): boolean {
  return index >= start && index < end;
}

export function spanOf(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}

export function spansOf(text: string, pattern: RegExp): Span[] {
  return Array.from(text.matchAll(pattern), spanOf);
}

/** Runs a sticky pattern at one position. */
export function matchAt(text: string, index: number, pattern: RegExp): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** The position after a sticky pattern, or the same position if it is not there. */
export function skip(text: string, index: number, pattern: RegExp): number {
  return index + (matchAt(text, index, pattern)?.[0].length ?? 0);
}

export function textBefore(text: string, index: number, length: number): string {
  return text.slice(Math.max(0, index - length), index);
}

/** Chinese, Japanese and Korean put no space between a word and a figure, so their letters mark no word's inside. */
export function isWordLetter(character: string | undefined): boolean {
  return character !== undefined && character < '\u2e80' && /\p{L}/u.test(character);
}
