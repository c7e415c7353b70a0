import { stemmer } from 'stemmer';
import { INFLECTED, NOT_TYPOS, OFTEN_MISTYPED } from './words/spellings.ts';

const VERB_BY_STEM = new Map(INFLECTED.map((verb) => [stemmer(verb), verb]));

/** Below this length, only swapped letters count: any other slip tends to make another real word. */
const SHORTEST_FOR_ANY_SLIP = 6;

function isSlipOf(word: string, target: string): boolean {
  if (word[0] !== target[0] || Math.abs(word.length - target.length) > 1) return false;
  let at = 0;
  while (at < word.length && word[at] === target[at]) at += 1;
  const typed = word.slice(at);
  const meant = target.slice(at);
  if (typed === `${meant[1]}${meant[0]}${meant.slice(2)}`) return true;
  if (target.length < SHORTEST_FOR_ANY_SLIP) return false;
  // A different last letter is usually another language's form: "compara", "implementa".
  const replaced = meant.length > 1 && typed.slice(1) === meant.slice(1);
  const added = meant.length > 0 && typed.slice(1) === meant;
  return replaced || added || typed === meant.slice(1);
}

/** Gives the form of a word that the word lists use. Past tenses stay, since they tell of work already done. */
export function respell(word: string): string {
  if (word.endsWith('ing')) return VERB_BY_STEM.get(stemmer(word)) ?? word;
  if (NOT_TYPOS.has(word) || OFTEN_MISTYPED.includes(word)) return word;
  return OFTEN_MISTYPED.find((target) => isSlipOf(word, target)) ?? word;
}
