import type { z } from 'zod';
import { Agent } from '../agents/agent.ts';
import type { Execution } from '../contracts/run.ts';
import type { Contract } from '../contracts/steps.ts';
import { Cancelled, messageOf } from '../errors.ts';
import { type EntryPoint, entryPoint } from './entry-point.ts';
import { backgroundFunction } from './middleware.ts';

export type StepResult<Output> = { output: Output; summary: string };

type Step<Input, Output, Request> = {
  /** The kind of request that this step's workflow serves. */
  request: z.ZodType<Request>;
  /** Who acts, as the audit trail names them: a role, and for one of many a number, as in `specialist 2`. */
  agent: (input: Input) => string;
  work: (input: Input, agent: Agent<Request>) => Promise<StepResult<Output>>;
  /** Takes out of the output what the audit trail must not hold. */
  audited?: (output: Output) => Output;
};

/** Calls stop this long before Lambda would, so that they are still recorded and settled. */
const WIND_DOWN_MS = 10_000;

/** A state's handler: parses what enters and leaves, stops for a cancelled run, and audits the step. */
export function step<Input extends Execution, Output, Request>(
  contract: Contract<Input, Output>,
  { request, agent: agentName, work, audited = (output): Output => output }: Step<Input, Output, Request>,
): EntryPoint {
  return entryPoint((ports) =>
    backgroundFunction(ports).handler(async (event, context) => {
      const startedAt = Date.now();
      const input = contract.input.parse(event);
      const run = await ports.runs.get(input.runId);
      if (run.status === 'cancelled' || run.endedAt || run.attempt !== input.attempt) {
        throw new Cancelled('The run was cancelled.');
      }

      const timeLimitMs = Math.max(context.getRemainingTimeInMillis() - WIND_DOWN_MS, 1);
      const agent = new Agent(ports, { ...run, request: request.parse(run.request) }, agentName(input), timeLimitMs);
      ports.log.info('Step started', { runId: run.id, step: contract.name, agent: agent.name });
      try {
        const { output, summary } = await work(input, agent);
        const result = contract.output.parse(output);
        await agent.record({
          action: 'step',
          summary,
          startedAt,
          detail: { step: contract.name, input, output: audited(result) },
        });
        return result;
      } catch (error) {
        const summary = `${contract.name}: ${messageOf(error)}`;
        await agent.record({
          action: 'step',
          outcome: 'failed',
          summary,
          startedAt,
          detail: { step: contract.name, input },
        });
        throw error;
      }
    }),
  );
}
