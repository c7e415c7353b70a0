import { z } from 'zod';
import type { Agent } from '../../../shared/agents/agent.ts';
import type { Passage } from '../../../shared/contracts/evidence.ts';
import { askForJson } from '../../../shared/model/claude.ts';
import { paragraphs, tagged } from '../../../shared/model/prompt-parts.ts';
import { oneLine, shorten } from '../../../shared/text.ts';
import { keepFree } from '../allowances.ts';
import { describeRequest } from '../prompts/assignment.ts';
import { GAP_QUERIES_SYSTEM, QUERIES_SYSTEM } from '../prompts/scouting.ts';

/**
 * All that a writer of web queries may know of an angle. It has no room for the user's documents, because
 * whatever reaches a query reaches an outside service.
 */
export type SearchBrief = { focus: string; headings: string[] };

const Queries = z.object({ queries: z.array(z.string()) });

function describeBrief({ focus, headings }: SearchBrief): string {
  return tagged('part', [`Focus: ${focus}`, ...headings.map((heading) => `Heading: ${heading}`)].join('\n'));
}

async function askForQueries(agent: Agent, summary: string, system: string, parts: string[]): Promise<string[]> {
  const prompt = { system, user: paragraphs(describeRequest(agent), ...parts) };
  const question = {
    role: 'SEARCH' as const,
    summary,
    prompt,
    maxTokens: 2_000,
    keepFreeUsd: keepFree(agent, 'gathering'),
  };
  const { queries } = await askForJson(agent, question, Queries);
  return [...new Set(queries.map(oneLine).filter(Boolean))];
}

export async function writeQueries(
  agent: Agent,
  brief: SearchBrief,
  { fewest, most }: { fewest: number; most: number },
): Promise<string[]> {
  const amount = `Number of queries: ${fewest === most ? most : `${fewest} or ${most}`}.`;
  const written = await askForQueries(agent, 'Write queries', QUERIES_SYSTEM, [describeBrief(brief), amount]);
  const spare = [brief.focus, ...brief.headings].map(
    (subject) => `${shorten(agent.run.request.topic, 120)} ${subject}`,
  );
  return [...written, ...spare].slice(0, Math.min(Math.max(written.length, fewest), most));
}

export async function writeGapQueries(
  agent: Agent,
  brief: SearchBrief,
  done: string[],
  found: Passage[],
  most: number,
): Promise<string[]> {
  const excerpts = found.map(({ text, snapshot }) =>
    tagged('excerpt', text, { publisher: snapshot.publisher, published: snapshot.published }),
  );
  const parts = [
    describeBrief(brief),
    tagged('searched', done.join('\n')),
    ...excerpts,
    `Number of queries: at most ${most}.`,
  ];
  const written = await askForQueries(agent, 'Look for gaps', GAP_QUERIES_SYSTEM, parts);
  const alreadyRun = new Set(done.map((query) => query.toLowerCase()));
  return written.filter((query) => !alreadyRun.has(query.toLowerCase())).slice(0, most);
}
