import { stemmer } from 'stemmer';
import { ara, deu, eng, fra, ita, nld, por, spa } from 'stopword';

/** Scripts written without spaces are matched by pairs of characters. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Hangul}ー';
const WORD = new RegExp(`[${UNSPACED}]+|[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]+`, 'gv');
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');
const ARABIC_ARTICLE = /^(?:[وفبك]?ال|لل)(?=...)/;

/** Words with which people ask, and which say nothing of the subject. */
const ASKING = `i me why when whether does doing done can could should would will shall may need want know tell explain
  describe best good way ways use using used work works vs versus compare research overview latest there its not no so
  find found say says show shows mention mentions conclude`;
const STOP_LISTS = [[...eng, ...ASKING.split(/\s+/)], deu, fra, spa, ita, por, nld, ara].map((list) => new Set(list));

export function wordsOf(text: string): string[] {
  const words = text.toLowerCase().match(WORD) ?? [];
  return words.flatMap((word) => (word.length > 2 && IS_UNSPACED.test(word) ? pairsOf(word) : word));
}

function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.slice(1).map((second, index) => characters[index] + second);
}

/** A word without its accents and inflection. */
export function termOf(word: string): string {
  if (IS_UNSPACED.test(word)) return word.normalize('NFKC');
  const bare = word.normalize('NFKD').replace(/\p{M}/gu, '').replaceAll('ß', 'ss');
  return stemmer(bare.replace(ARABIC_ARTICLE, ''));
}

/** The words of a query that name its subject. Only its own language's stop words go: "war" and "die" can matter. */
export function keywordsOf(query: string): string[] {
  const words = wordsOf(query);
  const kept = STOP_LISTS.map((stopWords) => words.filter((word) => !stopWords.has(word)));
  const [english = words] = kept;
  // One stray match is no sign of another language.
  const fewest = kept.reduce((best, next) => (next.length < Math.min(best.length, english.length - 1) ? next : best));
  const keywords = fewest.filter((word) => !/^\p{sc=Hiragana}+$/u.test(word));
  return [...new Set(keywords.length > 0 ? keywords : words)];
}
