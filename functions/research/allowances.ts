import type { Depth } from '../../shared/contracts/research-request.ts';
import { estimateResearch } from '../../shared/spend/estimates.ts';
import type { ResearchAgent } from './records.ts';

type Range = { fewest: number; most: number };

type Allowance = {
  scouts: number;
  angles: Range;
  /** At most; an angle with one heading has three aims to search for. */
  queries: number;
  pagesPerQuery: number;
  gapQueries: number;
  quotes: number;
};

export const ALLOWANCES: Record<Depth, Allowance> = {
  moderate: {
    scouts: 2,
    angles: { fewest: 2, most: 3 },
    queries: 2,
    pagesPerQuery: 2,
    gapQueries: 0,
    quotes: 8,
  },
  deep: {
    scouts: 3,
    angles: { fewest: 4, most: 6 },
    queries: 4,
    pagesPerQuery: 5,
    gapQueries: 2,
    quotes: 18,
  },
};

export const MOST_HEADINGS_PER_ANGLE = 3;
/** The evidence that one writer is given: about 6,000 tokens of English. */
export const WRITER_CHARACTERS = 24_000;

/**
 * What each phase must leave unspent for the phases after it: twice their estimate, or under a tight cap a share
 * of the cap. So research cannot spend what writing needs, nor writing what checking needs.
 */
export function keepFree({ settings, run }: ResearchAgent, phase: 'gathering' | 'writing' | 'overview'): number {
  const { writing, checking, overview } = estimateResearch(settings, run.request);
  const cap = Math.min(run.maxUsd, settings.LEGWORK_DAILY_USD);
  const later = {
    gathering: { usd: writing + checking + overview, share: 0.7 },
    writing: { usd: checking + overview, share: 0.3 },
    overview: { usd: checking, share: 0.2 },
  }[phase];
  return Math.min(2 * later.usd, later.share * cap);
}
