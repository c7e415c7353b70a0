import { isWordLetter, type Span } from './text.ts';

export type Term<Meaning> = Span & { meanings: Meaning[] };

/** Spellings parted by commas, and what they mean. */
export type Entry<Meaning> = readonly [spellings: string, meaning: Meaning];

/**
 * Finds the longest known term at a position, in time bounded by the longest term.
 * A lower-case spelling of three letters or more matches in any case. Others match exactly: mW is not MW.
 */
export class Lexicon<Meaning> {
  readonly #meanings = new Map<string, Meaning[]>();
  readonly #prefixes = new Set<string>();
  #longest = 0;

  constructor(entries: readonly Entry<Meaning>[]) {
    for (const [spellings, meaning] of entries) {
      for (const spelling of spellings.split(',')) this.#add(spelling.trim(), meaning);
    }
  }

  startingAt(text: string, start: number): Term<Meaning> | undefined {
    let longest: Term<Meaning> | undefined;
    for (let end = start + 1; end <= text.length; end++) {
      if (!this.#prefixes.has(text.slice(start, end).toLowerCase())) break;
      longest = this.#termAt(text, start, end) ?? longest;
    }
    return longest;
  }

  endingAt(text: string, end: number): Term<Meaning> | undefined {
    for (let start = Math.max(0, end - this.#longest); start < end; start++) {
      const term = this.#termAt(text, start, end);
      if (term) return term;
    }
    return undefined;
  }

  findAll(text: string): Term<Meaning>[] {
    const terms: Term<Meaning>[] = [];
    for (let index = 0; index < text.length; ) {
      const term = splitsWord(text, index) ? undefined : this.startingAt(text, index);
      if (term) terms.push(term);
      index = term?.end ?? index + 1;
    }
    return terms;
  }

  #add(spelling: string, meaning: Meaning): void {
    this.#meanings.set(spelling, [...(this.#meanings.get(spelling) ?? []), meaning]);
    this.#longest = Math.max(this.#longest, spelling.length);
    for (let end = 1; end <= spelling.length; end++) this.#prefixes.add(spelling.slice(0, end).toLowerCase());
  }

  #termAt(text: string, start: number, end: number): Term<Meaning> | undefined {
    const written = text.slice(start, end);
    const anyCase = written.length > 2 ? written.toLowerCase() : '';
    const meanings = this.#meanings.get(written) ?? this.#meanings.get(anyCase);
    if (!meanings || splitsWord(text, start) || splitsWord(text, end)) return undefined;
    return { start, end, meanings };
  }
}

export function splitsWord(text: string, index: number): boolean {
  return isWordLetter(text[index - 1]) && isWordLetter(text[index]);
}
