import { OPENS } from '../routing/patterns.ts';
import { buildClauseOf } from '../routing/route.ts';

function wordSet(list: string): Set<string> {
  return new Set(list.split(/\s+/));
}

const LEAD_IN =
  wordSet(`please can could would you i we let s lets want need like to help me us a an the our my some new
  spec specs specify specification idea prd build create design plan make develop write implement draft architect for of`);
/** A line of only these words is a template's heading. */
const HEADING = wordSet(`idea prd overview summary introduction intro background description context product project app
  feature requirements document doc brief proposal pitch readme draft goal goals problem statement executive vision
  purpose about title untitled spec specification request the my our new`);
/** These say what kind of software it is, and not which. */
const GENERIC = wordSet(`app application webapp website site web mobile desktop online ios android tool system platform
  service software program product api rest cli bot dashboard portal saas mvp pwa simple small basic new internal for of`);
/** The product's name usually ends where its description begins. */
const DESCRIPTION = wordSet('that which with where so using to and');
const FILLER = wordSet('a an the our my it lets helps allows users people me us you can should will');

const MOST_WORDS = 5;
const MOST_GENERIC_WORDS = 3;
const OPENING_CHARACTERS = 1_000;

function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, '')
    .normalize();
  return plain.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
}

/** The phrases that may name the product, likeliest first. */
function phrasesOf(idea: string): string[][] {
  const opening = idea.trim().slice(0, OPENING_CHARACTERS);
  const sentences = opening
    .split(/\n|[.!?](?=\s)/)
    .map(wordsOf)
    .filter((words) => !words.every((word) => HEADING.has(word) || /^\d\d?$/.test(word)));
  const buildClause = buildClauseOf(opening);
  if (!buildClause) return sentences;
  const subjects = sentences.map((words) => words.join(' ').replace(OPENS.research, ''));
  return [buildClause, ...subjects].map(wordsOf);
}

function isDistinctive(word: string): boolean {
  return !GENERIC.has(word);
}

/** Reads on until the name holds a word that tells this product from others. */
function nameIn(phrases: string[][]): string[] {
  const name: string[] = [];
  for (const phrase of phrases) {
    const start = phrase.findIndex((word) => !LEAD_IN.has(word));
    for (const [index, word] of (start < 0 ? [] : phrase.slice(start)).entries()) {
      if (DESCRIPTION.has(word) && index >= 2 && name.some(isDistinctive)) break;
      if (!DESCRIPTION.has(word) && !FILLER.has(word)) name.push(word);
    }
    if (name.some(isDistinctive)) break;
  }
  return name;
}

/** A project's name from its idea. The same idea always gives the same name, which is how a repeat is noticed. */
export function slugOf(idea: string): string {
  const name = nameIn(phrasesOf(idea));
  const start = Math.max(name.findIndex(isDistinctive) - MOST_GENERIC_WORDS, 0);
  const slug = name.slice(start, start + MOST_WORDS).join('-');
  return [...slug].slice(0, 56).join('').replace(/-$/, '') || 'project';
}
