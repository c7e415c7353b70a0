import { StartExecutionCommand } from '@aws-sdk/client-sfn';
import { executionName, executionOf, type Run } from '../contracts/run.ts';
import { Conflict } from '../errors.ts';
import type { Ports } from '../ports.ts';

/** Starts a queued run's execution. Safe to repeat: the execution's name is the run and the attempt. */
export async function launch(ports: Ports, run: Run): Promise<Run> {
  const execution = executionOf(run);
  const stateMachineArn = ports.resource('LEGWORK_RESEARCH_MACHINE');
  const name = executionName(execution);

  await ports.budget.ofRun(run.id).open(run.attempt);
  try {
    await ports.stepFunctions.send(
      new StartExecutionCommand({ stateMachineArn, name, input: JSON.stringify(execution) }),
    );
  } catch (error) {
    if (!(error instanceof Error && error.name === 'ExecutionAlreadyExists')) throw error;
  }
  const executionArn = `${stateMachineArn.replace(':stateMachine:', ':execution:')}:${name}`;
  return (await ports.runs.markRunning(execution, executionArn)) ?? ports.runs.get(run.id);
}

/** A new execution of the same run, whose steps find what the earlier ones stored. */
export async function resume(ports: Ports, run: Run, maxUsd = run.maxUsd): Promise<Run> {
  if (run.status === 'queued') return launch(ports, run);
  if (run.status === 'done') throw new Conflict(`Run ${run.id} is done, so there is nothing to resume.`);

  const reopened = await ports.runs.reopen(executionOf(run), maxUsd);
  if (!reopened) throw new Conflict(`Run ${run.id} has not ended yet. Wait for it to end, or cancel it first.`);
  return launch(ports, reopened);
}

/**
 * Closing the account is what stops new calls. The execution is not stopped: its calls in flight finish, are
 * recorded at their real cost, and the next step ends it.
 */
export async function cancel(ports: Ports, run: Run): Promise<Run> {
  const cancelled = run.status === 'cancelled' ? run : await ports.runs.cancel(executionOf(run));
  if (!cancelled) throw new Conflict(`Run ${run.id} has already ended, so it cannot be cancelled.`);
  await ports.budget.ofRun(run.id).close(run.attempt);
  // A run that never started has no execution to end it.
  return run.status === 'queued' ? launch(ports, cancelled) : cancelled;
}
