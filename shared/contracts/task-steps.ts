import { z } from 'zod';
import { Execution } from './run.ts';
import { contract } from './steps.ts';

/** Phases that keep the books. Their function has no model key, and only it can ask for a git job. */
export const KeeperPhase = z.enum([
  'preflight',
  'branch',
  'rebase',
  'commit',
  'suite',
  'coverage',
  'followUps',
  'merge',
  'keepBranch',
  'report',
  'snapshot',
  'resolve',
]);
export type KeeperPhase = z.infer<typeof KeeperPhase>;

/** Phases in which a model works. */
export const AgentPhase = z.enum([
  'validate',
  'implement',
  'checklist',
  'review',
  'tests',
  'testfix',
  'document',
  'learn',
  'plan',
  'validatePlan',
]);
export type AgentPhase = z.infer<typeof AgentPhase>;

const JobUrls = z.object({ runner: z.url(), manifest: z.url() });

/** `step` counts finished phases. `next` is `sandbox`, `git` or `again` when the phase is not finished. */
const Position = Execution.extend({ step: z.int().default(0) });
const Moved = Position.extend({ next: z.string(), job: JobUrls.optional() });
export type Moved = z.infer<typeof Moved>;

export const KeeperStep = contract('Keeper', 300, Position.extend({ phase: KeeperPhase }), Moved);
export const AgentStep = contract('Agent', 840, Position.extend({ phase: AgentPhase }), Moved);

export const PickTask = contract(
  'Pick the next task',
  60,
  Execution.extend({ picks: z.int().default(0), child: Execution.optional() }),
  Execution.extend({
    picks: z.int(),
    next: z.enum(['run', 'end']),
    child: Execution.optional(),
    childName: z.string().optional(),
  }),
);
