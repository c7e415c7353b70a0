import {
  AFTER_WAIVER,
  CHAT_WORD,
  FIXED_PHRASE,
  HOLDS,
  JOINER,
  OPENS,
  PLEASANTRY,
  REMARK,
  SEQUENCE,
  THANKS,
  WAIVES,
} from './patterns.ts';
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

const LONGEST_PLEASANTRY = 8;

const SENTENCE_END = /(?<=[.!?])\s|\n/;
const CLAUSE_END = /[,;:()—–]| - /;

/** The link word in "peer-to-peer app" or "go-to-market strategy" must not end the noun phrase. */
const COMPOUND = /(?<=\w)-(?:to|in|on|by|for)-(?=\w)|(?<=\bgo) to (?=market\b)/g;

function plain(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .replace(COMPOUND, (link) => link.slice(1, -1))
    .replace(/&| \+ /g, ' and ');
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

function isPleasantry(text: string): boolean {
  if (THANKS.test(text) || REMARK.test(text)) return true;
  // "do you have data on rents" opens like small talk.
  if (text.split(' ').length > LONGEST_PLEASANTRY || HOLDS.subject.test(text)) return false;
  return PLEASANTRY.test(text);
}

function toClause(words: string[], joiner: string): Clause {
  const whole = words.slice(0, WORDS_PER_CLAUSE).join(' ');
  const text = withoutLeadIns(whole);
  const chatWordsOnly = words.every((word) => CHAT_WORD.test(word));
  return {
    text: chatWordsOnly ? '' : text,
    smallTalk: chatWordsOnly || text === '' || isPleasantry(whole) || isPleasantry(text),
    sequenced: SEQUENCE.test(joiner) || SEQUENCE.test(whole),
  };
}

function startsClause(word: string, before: string[], next = ''): boolean {
  if (JOINER.test(word)) return !FIXED_PHRASE.test(`${before.at(-1)} ${word} ${next}`);
  if (!AFTER_WAIVER.test(word)) return false;
  // People leave out the comma in "don't research it just build it".
  const text = withoutLeadIns(before.slice(0, WORDS_PER_CLAUSE).join(' '));
  return WAIVES.research.test(text) || WAIVES.spec.test(text);
}

function splitAtJoiners(words: string[]): Clause[] {
  const clauses: Clause[] = [];
  let current: string[] = [];
  let joiner = '';
  for (const [index, word] of words.entries()) {
    if (!startsClause(word, current, words[index + 1])) {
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
