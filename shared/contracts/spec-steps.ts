import { z } from 'zod';
import { Execution } from './run.ts';
import { SpecRole } from './spec.ts';
import { contract } from './steps.ts';

const Turn = Execution.extend({ role: SpecRole, round: z.int().min(0) });

export const OpenProject = contract(
  'Open the project',
  600,
  Execution,
  Execution.extend({ next: z.enum(['write', 'accept', 'ask']) }),
);

/** Takes the number of attempts made so far, and returns it one higher. */
export const Author = contract('Write', 840, Turn, Turn);

export const Gate = contract('Gate', 600, Turn, Turn.extend({ score: z.int(), blockers: z.int() }));

export const Publish = contract('Publish the version', 120, Execution, Execution);

export const RouteChoice = z.enum(['research', 'spec', 'both']);
export type RouteChoice = z.infer<typeof RouteChoice>;

export const ChooseWorkflow = contract(
  'Choose a workflow',
  120,
  Execution,
  Execution.extend({ choice: z.enum([...RouteChoice.options, 'ask']) }),
);

export const HandOver = contract('Hand over', 60, Execution.extend({ choice: RouteChoice }), Execution);
