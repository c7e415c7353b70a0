import { isKnownGoal } from '../../../shared/contracts/research-request.ts';
import { tagged } from '../../../shared/model/prompt-parts.ts';
import type { ResearchAgent } from '../records.ts';

const GOAL_MEANINGS = {
  understand: 'understand the subject',
  compare: 'compare the options',
  market: 'size up the market and its players',
  implement: 'put it into practice',
  decide: 'make a decision',
};

/** What the reader asked for. It holds nothing from their documents, so every role may see it. */
export function describeRequest({ run, today }: ResearchAgent): string {
  const { topic, geography, goals, context, since, until } = run.request;
  const lines = [
    `Question: ${topic}`,
    `The reader wants to: ${goals.map((goal) => (isKnownGoal(goal) ? GOAL_MEANINGS[goal] : goal)).join('; ')}`,
    `Geography: ${geography}`,
    `Today's date: ${today}`,
    since && `Use only sources published on or after ${since}`,
    until && `Use only sources published on or before ${until}`,
    context && `In the reader's words: ${context}`,
  ];
  return tagged('request', lines.filter(Boolean).join('\n'));
}
