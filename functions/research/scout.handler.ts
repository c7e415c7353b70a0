import { ResearchOptions } from '../../shared/contracts/research-request.ts';
import { Scout } from '../../shared/contracts/research-steps.ts';
import { step } from '../../shared/lambda/step.ts';
import { scout } from './gather/scout.ts';
import { SCOUT_LENSES } from './prompts/scouting.ts';
import { scoutArtifact } from './records.ts';

export const handler = step(Scout, {
  request: ResearchOptions,
  agent: ({ item }) => `scout ${item + 1}`,
  work: async ({ item }, agent) => {
    const notes = await scout(agent, SCOUT_LENSES[item] ?? '');
    await agent.artifacts.put(scoutArtifact(item), `${notes}\n`);
    return { output: { item }, summary: 'Notes are with the planner' };
  },
});
