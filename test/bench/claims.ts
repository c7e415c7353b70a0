import { checkFacts } from '../../shared/claims/check-facts.ts';
import { readCorpus, type Sample } from './claims/corpus.ts';
import type { Case, Edit } from './claims/edits.ts';
import { FAULTS, FAULTS_FOR_A_MODEL } from './claims/faults.ts';
import { readParaphrases } from './claims/paraphrases.ts';
import { Random } from './claims/random.ts';
import { RESPELLINGS } from './claims/respellings.ts';

/** `flagged` counts the cases in which the checker found a mismatch: good for faults, bad for faithful sentences. */
type Tally = { total: number; flagged: number; rate: number };
type Tallies = Tally & { byKind: Record<string, Tally> };

export type ClaimCheckFigures = {
  corpus: { documents: number; sentences: number };
  faults: Tallies;
  faultsForAModel: Tallies;
  respellings: Tallies;
  /** Model-written paraphrases that the checker was fitted to, so their rate flatters it. */
  tunedOn: Tallies;
  /** Model-written paraphrases that played no part in shaping the checker. */
  heldOut: Tallies;
};

/** A cap for each kind keeps the easy kinds, which fit any sentence, from outweighing the rest. */
const CASES_PER_KIND = 400;
/** Fixing a rejection from this batch makes it tuned-on, and a new batch must then take its place. */
const HELD_OUT_BATCH = 'seventh';

export function isFlagged({ sentence, passages, calculated }: Case): boolean {
  return checkFacts(sentence, passages, { calculated }).length > 0;
}

export function makeCases(edit: Edit, samples: readonly Sample[], seed: number): Case[] {
  const random = new Random(seed);
  const cases: Case[] = [];
  for (const sample of random.shuffled(samples)) {
    const made = edit(sample, random);
    if (made) cases.push(made);
    if (cases.length === CASES_PER_KIND) break;
  }
  return cases;
}

function tally(outcomes: readonly boolean[]): Tally {
  const flagged = outcomes.filter(Boolean).length;
  return { total: outcomes.length, flagged, rate: flagged / Math.max(1, outcomes.length) };
}

function tallyKinds(kinds: readonly [string, Case[]][]): Tallies {
  const results = kinds.map(([kind, cases]) => ({ kind, outcomes: cases.map(isFlagged) }));
  const byKind = Object.fromEntries(results.map(({ kind, outcomes }) => [kind, tally(outcomes)]));
  return { ...tally(results.flatMap(({ outcomes }) => outcomes)), byKind };
}

/** How many planted faults the check of facts catches, and how many faithful sentences it rejects. */
export function measureClaimCheck(seed = 1): ClaimCheckFigures {
  const { documents, samples } = readCorpus();
  const batches = readParaphrases();
  const measure = (edits: Record<string, Edit>): Tallies =>
    tallyKinds(Object.entries(edits).map(([kind, edit]) => [kind, makeCases(edit, samples, seed)]));
  return {
    corpus: { documents, sentences: samples.length },
    faults: measure(FAULTS),
    faultsForAModel: measure(FAULTS_FOR_A_MODEL),
    respellings: measure(RESPELLINGS),
    tunedOn: tallyKinds(batches.filter(([name]) => name !== HELD_OUT_BATCH)),
    heldOut: tallyKinds(batches.filter(([name]) => name === HELD_OUT_BATCH)),
  };
}
