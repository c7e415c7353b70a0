import { type KeeperPhase, KeeperStep } from '../../shared/contracts/task-steps.ts';
import { AnyTaskOptions } from '../../shared/contracts/tasks.ts';
import { step } from '../../shared/lambda/step.ts';
import type { Phase } from './context.ts';
import { branch, commit, keepBranch, preflight, rebase, resolve, snapshot } from './phases/branch.ts';
import { coverage, followUps, merge, suite } from './phases/gates.ts';
import { report } from './phases/report.ts';
import { runPhase, withoutSignedUrls } from './run-phase.ts';

const PHASES: Record<KeeperPhase, Phase> = {
  preflight,
  branch,
  rebase,
  commit,
  suite,
  coverage,
  followUps,
  merge,
  keepBranch,
  report,
  snapshot,
  resolve,
};

export const handler = step(KeeperStep, {
  request: AnyTaskOptions,
  agent: () => 'keeper',
  work: (input, agent) => runPhase(agent, input, PHASES[input.phase]),
  audited: withoutSignedUrls,
});
