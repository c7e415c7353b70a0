import { YOUR_DOCUMENTS } from '../contracts/evidence.ts';
import { Confidence, type Label, type Ledger, type LedgerClaim, type ListedSource } from '../contracts/ledger.ts';

const WEIGHTS: Record<Label, number> = { Primary: 100, Secondary: 80, Partial: 40, Unverified: 10, 'AI-Cited': 10 };
const WORDS = Confidence.shape.word.options;

function wordFor(score: number): Confidence['word'] {
  if (score >= 80) return 'High';
  if (score >= 55) return 'Medium';
  return score >= 25 ? 'Low' : 'Speculative';
}

function earnsHigh(sources: ListedSource[], claims: Pick<LedgerClaim, 'verdict'>[]): boolean {
  const readInFull = sources.filter(({ label }) => label === 'Primary' || label === 'Secondary');
  const publishers = new Set(readInFull.map(({ publisher, url }) => (publisher === YOUR_DOCUMENTS ? url : publisher)));
  const hasPrimary = readInFull.some(({ label }) => label === 'Primary');
  return publishers.size >= 2 && hasPrimary && claims.every(({ verdict }) => verdict !== 'unchecked');
}

/** The mean weight of a section's distinct sources. Thin evidence lowers the word, never the number. */
function sectionConfidence(sources: ListedSource[], claims: Pick<LedgerClaim, 'verdict'>[]): Confidence {
  const score = Math.round(sources.reduce((sum, { label }) => sum + WEIGHTS[label], 0) / sources.length);
  const word = wordFor(score);
  return { score, word: word === 'High' && !earnsHigh(sources, claims) ? 'Medium' : word };
}

export function scoreSections(
  headings: string[],
  books: Pick<Ledger, 'claims' | 'passages' | 'sources'>,
): Ledger['sections'] {
  const sourceOf = new Map(books.passages.map(({ id, source }) => [id, source]));
  return headings.map((heading) => {
    const claims = books.claims.filter(({ section }) => section === heading);
    const numbers = new Set(claims.flatMap(({ passages }) => passages.map((id) => sourceOf.get(id))));
    const sources = books.sources.filter(({ number }) => numbers.has(number));
    return { heading, confidence: sectionConfidence(sources, claims) };
  });
}

export function lowestConfidence(sections: Confidence[]): Confidence {
  const word = WORDS.find((candidate) => sections.some((section) => section.word === candidate));
  return { word: word ?? 'Speculative', score: Math.min(...sections.map(({ score }) => score)) };
}

export function describeConfidence({ word, score }: Confidence): string {
  return `${word} (${score})`;
}

export function confidenceLine(confidence: Confidence): string {
  return `*Confidence: ${describeConfidence(confidence)}*`;
}
