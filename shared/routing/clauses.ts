import { CHAT_WORD, JOINER, OPENS, PLEASANTRY, SEQUENCE } from './patterns.ts';
import { respell } from './spelling.ts';

export type Clause = {
  /** Plain lower-case words, without the polite lead-in. */
  text: string;
  smallTalk: boolean;
  /** It follows a word such as "then", so it is a step of its own. */
  sequenced: boolean;
};

export type Sentence = { clauses: Clause[]; questionMark: boolean };

/** People say what they want early. These bounds also keep the cost of every pattern constant. */
const OPENING_CHARACTERS = 3000;
const WORDS_PER_CLAUSE = 40;
const LETTERS_PER_WORD = 40;

const SENTENCE_END = /(?<=[.!?])\s|\n/;
const CLAUSE_END = /[,;:()—–]| - /;

function plain(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .replaceAll('&', ' and ');
}

function wordsOf(text: string): string[] {
  const words = text.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => respell(word.slice(0, LETTERS_PER_WORD)));
}

function withoutLeadIns(text: string): string {
  let rest = text;
  while (OPENS.leadIn.test(rest)) rest = rest.replace(OPENS.leadIn, '');
  return rest;
}

function toClause(words: string[], joiner: string): Clause {
  const whole = words.slice(0, WORDS_PER_CLAUSE).join(' ');
  const text = withoutLeadIns(whole);
  const chatWordsOnly = words.every((word) => CHAT_WORD.test(word));
  return {
    text: chatWordsOnly ? '' : text,
    smallTalk: chatWordsOnly || text === '' || PLEASANTRY.test(whole) || PLEASANTRY.test(text),
    sequenced: SEQUENCE.test(joiner) || SEQUENCE.test(whole),
  };
}

function splitAtJoiners(words: string[]): Clause[] {
  const clauses: Clause[] = [];
  let current: string[] = [];
  let joiner = '';
  for (const word of words) {
    const isPhrase = current.at(-1) === 'pros' || current.at(-1) === 'thanks' || current.at(-1) === 'you';
    if (!JOINER.test(word) || isPhrase) {
      current.push(word);
      continue;
    }
    if (current.length > 0) clauses.push(toClause(current, joiner));
    current = [];
    joiner = word;
  }
  if (current.length > 0) clauses.push(toClause(current, joiner));
  return clauses;
}

function toSentence(text: string): Sentence {
  const clauses = text.split(CLAUSE_END).flatMap((part) => splitAtJoiners(wordsOf(part)));
  return { clauses, questionMark: text.trimEnd().endsWith('?') };
}

export function openingSentences(text: string): Sentence[] {
  const sentences = plain(text.slice(0, OPENING_CHARACTERS)).split(SENTENCE_END).map(toSentence);
  return sentences.filter((sentence) => sentence.clauses.length > 0);
}
