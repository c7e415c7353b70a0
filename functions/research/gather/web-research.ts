import { all } from '../../../shared/concurrency.ts';
import type { Passage, UnreadSource } from '../../../shared/contracts/evidence.ts';
import { BudgetSpent, LegworkError, orFailure } from '../../../shared/errors.ts';
import { rank, shortlist } from '../../../shared/evidence/rank.ts';
import { loadPassages } from '../../../shared/evidence/snapshots.ts';
import { isPermitted, urlKey } from '../../../shared/evidence/urls.ts';
import type { Hit } from '../../../shared/evidence/web/hit.ts';
import { PageReader } from '../../../shared/evidence/web/page-reader.ts';
import { isInRange } from '../../../shared/evidence/web/search.ts';
import { ALLOWANCES, keepFree } from '../allowances.ts';
import type { ResearchAgent } from '../records.ts';
import { aimsOf, runQuery, type SearchBrief, type Searched, searchFor, writeGapQueries } from './searches.ts';

export type WebEvidence = { passages: Passage[]; queries: string[]; unread: UnreadSource[]; shortfalls: string[] };

const GAP_REVIEW_CHARACTERS = 12_000;

/** One specialist's searching and reading. */
class WebResearch {
  readonly found: WebEvidence = { passages: [], queries: [], unread: [], shortfalls: [] };
  readonly failures: LegworkError[] = [];
  readonly #agent: ResearchAgent;
  readonly #reader: PageReader;
  readonly #seen = new Set<string>();

  constructor(agent: ResearchAgent) {
    this.#agent = agent;
    const permits = (url: string): boolean => isPermitted(url, agent.run.request);
    this.#reader = new PageReader(agent, { permits, secondTry: { keepFreeUsd: keepFree(agent, 'gathering') } });
  }

  /** A failed call costs the angle some evidence, which is named, but not the evidence that it already has. */
  async orNothing<T>(work: Promise<T>): Promise<T | undefined> {
    const result = await orFailure(work);
    if (!(result instanceof LegworkError)) return result;
    this.failures.push(result);
    this.found.shortfalls.push(`Some searches were not run. ${result.message}`);
    return undefined;
  }

  async round(searches: Promise<Searched>[]): Promise<void> {
    const { pagesPerQuery } = ALLOWANCES[this.#agent.run.request.depth];
    // Pages are chosen once every search is in, so that a retry chooses the same ones and reuses their work.
    const results = (await all(searches.map((searching) => this.orNothing(searching)))).filter(
      (result) => result !== undefined,
    );
    this.found.queries.push(...results.map(({ query }) => query));
    const hits = results.flatMap((result) => this.#takeUnseen(result.hits, pagesPerQuery));

    for (const reading of await all(hits.map((hit) => this.#read(hit)))) {
      if (Array.isArray(reading)) this.found.passages = this.found.passages.concat(reading);
      else this.found.unread.push(reading);
    }
  }

  #takeUnseen(hits: Hit[], most: number): Hit[] {
    const taken: Hit[] = [];
    for (const hit of hits) {
      if (taken.length === most || this.#seen.has(urlKey(hit.url))) continue;
      this.#seen.add(urlKey(hit.url));
      taken.push(hit);
    }
    return taken;
  }

  async #read(hit: Hit): Promise<Passage[] | UnreadSource> {
    const reading = await this.#reader.read(hit);
    if ('unread' in reading) return reading.unread;
    // The page may know its date where the search did not.
    return isInRange(reading.source.snapshot.published, this.#agent.run.request)
      ? loadPassages(this.#agent, reading.source)
      : [];
  }
}

/** Searches and reads for one angle. Deep goes round once more for the gaps, and reads only what is new. */
export async function researchWeb(agent: ResearchAgent, brief: SearchBrief): Promise<WebEvidence> {
  const { queries, gapQueries } = ALLOWANCES[agent.run.request.depth];
  const research = new WebResearch(agent);
  const { found, failures } = research;

  await research.round(aimsOf(brief, queries).map((aim) => searchFor(agent, brief, aim)));
  const fault = failures.find((failure) => !(failure instanceof BudgetSpent));
  if (fault && found.queries.length === 0) throw fault;

  if (gapQueries > 0 && failures.length === 0) {
    const [matches = []] = rank(found.passages, [[brief.focus, ...brief.headings, ...found.queries].join(' ')]);
    const excerpts = shortlist(matches, found.passages, GAP_REVIEW_CHARACTERS);
    const gaps = await research.orNothing(writeGapQueries(agent, brief, found.queries, excerpts, gapQueries));
    await research.round((gaps ?? []).map((query) => runQuery(agent, query)));
  }
  return found;
}
