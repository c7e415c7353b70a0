import { z } from 'zod';
import { Execution, type RunError } from '../../shared/contracts/run.ts';
import { errorOf, RecordFailure } from '../../shared/contracts/steps.ts';
import { ErrorName } from '../../shared/errors.ts';
import { entryPoint } from '../../shared/lambda/entry-point.ts';
import { backgroundFunction } from '../../shared/lambda/middleware.ts';
import { endRun } from './end-run.ts';

type Failure = { execution: Execution; error: RunError };

const CaughtByMachine = RecordFailure.input.transform(
  ({ runId, attempt, failure }): Failure => ({ execution: { runId, attempt }, error: errorOf(failure) }),
);

/** An execution that was stopped or timed out never reaches its Catch, so EventBridge reports it. */
const StatusChange = z
  .object({ detail: z.object({ name: z.string().regex(/^[0-9a-f]{16}-\d+$/), status: z.string() }) })
  .transform(({ detail }): Failure => {
    const [runId, attempt] = detail.name.split('-');
    const message = `The execution ended as ${detail.status} before the run had finished.`;
    return {
      execution: Execution.parse({ runId, attempt: Number(attempt) }),
      error: { name: ErrorName.interrupted, message },
    };
  });

export const handler = entryPoint((ports) =>
  backgroundFunction(ports).handler(async (event) => {
    const { execution, error } = z.union([CaughtByMachine, StatusChange]).parse(event);
    return RecordFailure.output.parse(await endRun(ports, execution, { status: 'failed', warnings: [], error }));
  }),
);
