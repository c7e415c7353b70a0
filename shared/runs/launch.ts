import { StartExecutionCommand } from '@aws-sdk/client-sfn';
import { machineVariable } from '../config.ts';
import { LIMITS } from '../contracts/limits.ts';
import { type Answer, executionName, executionOf, type Question, type Run } from '../contracts/run.ts';
import { Conflict, InvalidInput } from '../errors.ts';
import type { Ports } from '../ports.ts';

/** Opens a queued run's account, has `start` begin its execution, and marks it as running. */
async function begin(ports: Ports, run: Run, start: (stateMachineArn: string) => Promise<void>): Promise<Run> {
  const execution = executionOf(run);
  const stateMachineArn = ports.resource(machineVariable(run.workflow));
  await ports.budget.ofRun(run.id).open(run.attempt);
  await start(stateMachineArn);
  const executionArn = `${stateMachineArn.replace(':stateMachine:', ':execution:')}:${executionName(execution)}`;
  return (await ports.runs.markRunning(execution, executionArn)) ?? ports.runs.get(run.id);
}

/** Starts a queued run's execution. Safe to repeat: the execution's name is the run and the attempt. */
export function launch(ports: Ports, run: Run): Promise<Run> {
  const execution = executionOf(run);
  return begin(ports, run, async (stateMachineArn) => {
    const request = { stateMachineArn, name: executionName(execution), input: JSON.stringify(execution) };
    try {
      await ports.stepFunctions.send(new StartExecutionCommand(request));
    } catch (error) {
      if (!(error instanceof Error && error.name === 'ExecutionAlreadyExists')) throw error;
    }
  });
}

/** For a run whose execution a parent state machine starts. */
export function markLaunched(ports: Ports, run: Run): Promise<Run> {
  return begin(ports, run, () => Promise.resolve());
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
