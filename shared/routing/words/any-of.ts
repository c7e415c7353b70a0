/**
 * Turns a word list into one regular expression. Entries are separated by commas, may be patterns themselves, and are
 * spelt as `clauses.ts` leaves a text: in lower case, with no accents, apostrophes or hyphens.
 */
export function anyOf(list: string): string {
  const entries = list.split(',').map((entry) => entry.trim());
  // Longest first, so that "can you" is tried before "can".
  entries.sort((a, b) => b.length - a.length);
  return `(?:${entries.join('|')})`;
}
