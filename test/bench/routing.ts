import { routeByRules } from '../../shared/routing/route.ts';
import { type Prompt, readPrompts } from './routing/prompts.ts';

export type RoutingTally = {
  prompts: number;
  /** The route equals the label. */
  right: number;
  rightRate: number;
  /** A workflow started where the label is another route. */
  wrongStarts: number;
  wrongStartRate: number;
  /** A request for a workflow was answered with `none`. */
  dismissed: number;
  /** The rules could not tell, and left the choice to a model or the user. */
  unsure: number;
};

export type RoutingFigures = { tuning: RoutingTally; heldOut: RoutingTally };

function tally(prompts: Prompt[]): RoutingTally {
  const results = prompts.map(({ text, label }) => ({ label, ...routeByRules(text) }));
  const misses = results.filter(({ route, label }) => route !== label);
  const right = results.length - misses.length;
  const wrongStarts = misses.filter(({ route }) => route === 'research' || route === 'spec').length;
  const rate = (count: number): number => Number((count / results.length).toFixed(3));
  return {
    prompts: results.length,
    right,
    rightRate: rate(right),
    wrongStarts,
    wrongStartRate: rate(wrongStarts),
    dismissed: misses.filter(({ route }) => route === 'none').length,
    unsure: results.filter(({ confident }) => !confident).length,
  };
}

/** Both sets are model-written and model-labelled. Only the held-out figures say how new prompts will fare. */
export function measureRouting(): RoutingFigures {
  return { tuning: tally(readPrompts('tuning')), heldOut: tally(readPrompts('held-out')) };
}
