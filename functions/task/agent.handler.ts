import { type AgentPhase, AgentStep } from '../../shared/contracts/task-steps.ts';
import { AnyTaskOptions } from '../../shared/contracts/tasks.ts';
import { step } from '../../shared/lambda/step.ts';
import type { Phase } from './context.ts';
import { checklist, document, implement, review } from './phases/building.ts';
import { learn } from './phases/learn.ts';
import { plan, validate, validatePlan } from './phases/planning.ts';
import { testfix } from './phases/testfix.ts';
import { tests } from './phases/testing.ts';
import { runPhase, withoutSignedUrls } from './run-phase.ts';

const PHASES: Record<AgentPhase, Phase> = {
  validate,
  implement,
  checklist,
  review,
  tests,
  testfix,
  document,
  learn,
  plan,
  validatePlan,
};

export const handler = step(AgentStep, {
  request: AnyTaskOptions,
  agent: ({ phase }) => `agent ${phase}`,
  work: (input, agent) => runPhase(agent, input, PHASES[input.phase]),
  audited: withoutSignedUrls,
});
