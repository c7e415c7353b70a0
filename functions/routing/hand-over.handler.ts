import { HandOver } from '../../shared/contracts/spec-steps.ts';
import { Cancelled } from '../../shared/errors.ts';
import { entryPoint } from '../../shared/lambda/entry-point.ts';
import { backgroundFunction } from '../../shared/lambda/middleware.ts';
import { launch } from '../../shared/runs/launch.ts';

/** The run keeps its ID, documents and cost, and its next attempt is on the chosen workflow's machine. */
export const handler = entryPoint((ports) =>
  backgroundFunction(ports).handler(async (event) => {
    const { choice, ...execution } = HandOver.input.parse(event);
    let run = await ports.runs.get(execution.runId);
    if (run.workflow === 'ask') {
      const { research, spec } = run.request;
      const job =
        choice === 'spec'
          ? { workflow: 'spec' as const, request: spec }
          : { workflow: 'research' as const, request: research };
      const handed = await ports.runs.handOver(execution, job, choice === 'both' ? spec : undefined);
      if (!handed) throw new Cancelled('The run was cancelled.');
      run = handed;
    }
    // A retry finds the run handed over already, and only needs to start it.
    if (run.status === 'queued') await launch(ports, run);
    return HandOver.output.parse(execution);
  }),
);
