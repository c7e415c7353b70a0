import { termOf, wordsOf } from '../../../shared/evidence/terms.ts';
import type { Draft, Statement } from '../records.ts';

/** The share of their words that two sentences must have in common to be the same sentence. */
const SAME_SENTENCE = 0.85;
const TELLING_WORD = /\d|^(not?|never|without|t|nicht|kein\w*|pas|sin)$/;

type Seen = { terms: Set<string>; cites: string[] };

function repeats(next: Seen, earlier: Seen): boolean {
  const differing = next.terms.symmetricDifference(earlier.terms);
  // Another source or another figure may be the other side of a dispute, and a "not" certainly is.
  if (!next.cites.every((id) => earlier.cites.includes(id)) || [...differing].some((term) => TELLING_WORD.test(term)))
    return false;
  const onlyRearranged = next.terms.isSubsetOf(earlier.terms) || earlier.terms.isSubsetOf(next.terms);
  return onlyRearranged && 1 - differing.size / next.terms.union(earlier.terms).size >= SAME_SENTENCE;
}

/** Specialists who read the same passage may say the same thing. The first telling stays. */
export function withoutRepetition(drafts: Draft[]): Draft[] {
  const seen: Seen[] = [];
  function isNew({ text, cites, kind }: Statement): boolean {
    if (cites.length === 0 || kind === 'row') return true;
    const next = { terms: new Set(wordsOf(text).map(termOf)), cites };
    if (seen.some((earlier) => repeats(next, earlier))) return false;
    seen.push(next);
    return true;
  }
  return drafts.map((draft) => ({ ...draft, statements: draft.statements.filter(isNew) }));
}
