import { StartExecutionCommand } from '@aws-sdk/client-sfn';
import { machineVariable } from '../config.ts';
import { LIMITS } from '../contracts/limits.ts';
import { type Answer, executionName, executionOf, type Question, type Run } from '../contracts/run.ts';
import { Conflict, InvalidInput } from '../errors.ts';
import type { Ports } from '../ports.ts';

/** Starts a queued run's execution. Safe to repeat: the execution's name is the run and the attempt. */
export async function launch(ports: Ports, run: Run): Promise<Run> {
  const execution = executionOf(run);
  const stateMachineArn = ports.resource(machineVariable(run.workflow));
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
  if (run.question) throw new Conflict(`Run ${run.id} is waiting for an answer: ${choicesOf(run.question)}.`);

  const reopened = await ports.runs.reopen(executionOf(run), maxUsd, run.answers);
  if (!reopened) throw new Conflict(`Run ${run.id} has not ended yet. Wait for it to end, or cancel it first.`);
  return launch(ports, reopened);
}

function choicesOf({ choices }: Question): string {
  return choices.map(({ id }) => id).join(', ');
}

/** The answer starts the run's next execution. Of two answers that race, one is taken. */
export async function answer(ports: Ports, run: Run, given: Answer, maxUsd = run.maxUsd): Promise<Run> {
  if (!run.question) throw new Conflict(`Run ${run.id} is ${run.status}, and is not waiting for an answer.`);
  if (!run.question.choices.some(({ id }) => id === given.choice)) {
    const message = `must be one of ${choicesOf(run.question)}`;
    throw new InvalidInput(`choice: ${message}`, [{ field: 'choice', message }]);
  }
  if (run.answers.length >= LIMITS.answers && given.choice !== 'accept') {
    throw new Conflict(`A run takes ${LIMITS.answers} answers at most. Start a new one to go on.`);
  }
  const reopened = await ports.runs.reopen(executionOf(run), maxUsd, [...run.answers, given]);
  if (!reopened) throw new Conflict(`Run ${run.id} has just been answered.`);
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
