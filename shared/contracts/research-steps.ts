import { z } from 'zod';
import { OtherAi } from './research-request.ts';
import { Execution } from './run.ts';
import { Caught, contract } from './steps.ts';

const Index = z.int().min(0).max(9);

/** One iteration of a Map: its item, and the error if the iteration caught one. */
function iterations<T>(item: z.ZodType<T>): z.ZodType<{ item: T; failure?: Caught }[]> {
  return z.array(z.object({ item, failure: Caught.optional() })).max(10);
}

export const ReadDocuments = contract(
  'Read documents',
  600,
  Execution,
  Execution.extend({ scouting: z.boolean(), scouts: z.array(Index) }),
);

export const Scout = contract('Scout the topic', 300, Execution.extend({ item: Index }), z.object({ item: Index }));

export const PlanAngles = contract(
  'Plan the angles',
  300,
  Execution.extend({ scouted: iterations(Index).default([]) }),
  Execution.extend({ angles: z.array(Index).min(1), otherAis: z.array(OtherAi), concurrency: z.int().min(1).max(10) }),
);

export const Investigate = contract(
  'Research one angle',
  840,
  Execution.extend({ item: Index }),
  z.object({ item: Index }),
);

export const AskOtherAi = contract(
  'Ask another AI',
  300,
  Execution.extend({ item: OtherAi }),
  z.object({ item: OtherAi }),
);

export const Synthesise = contract(
  'Check claims and synthesise',
  840,
  Execution.extend({ researched: z.tuple([iterations(Index), iterations(OtherAi)]) }),
  Execution.extend({ thenSpec: z.boolean() }),
);

export const StartSpec = contract('Start the spec', 60, Execution, Execution);
