import { Duration } from 'aws-cdk-lib';
import * as sfn from 'aws-cdk-lib/aws-stepfunctions';
import { StepFunctionsStartExecution } from 'aws-cdk-lib/aws-stepfunctions-tasks';
import { PickTask } from '../shared/contracts/task-steps.ts';
import { backoff, type Kit } from './kit.ts';

export const TASK_HOURS = 12;

/** The orchestrator: one task at a time, until none is ready. However a task's run ends, the next pick looks at it. */
export function queue(kit: Kit, taskMachine: sfn.IStateMachine): sfn.IChainable {
  const pick = kit.task(PickTask);
  const run = new StepFunctionsStartExecution(kit.scope, 'Run the task', {
    stateMachine: taskMachine,
    integrationPattern: sfn.IntegrationPattern.RUN_JOB,
    name: sfn.JsonPath.stringAt('$.childName'),
    input: sfn.TaskInput.fromJsonPathAt('$.child'),
    resultPath: sfn.JsonPath.DISCARD,
    taskTimeout: sfn.Timeout.duration(Duration.hours(TASK_HOURS + 1)),
  });
  // At worst this waits 62 s in all.
  run.addRetry({
    ...backoff,
    errors: ['StepFunctions.AWSStepFunctionsException', 'StepFunctions.SdkClientException'],
    interval: Duration.seconds(2),
    maxAttempts: 5,
  });
  run.addCatch(pick, { resultPath: '$.failure' }).next(pick);

  const isReady = new sfn.Choice(kit.scope, 'Is a task ready?')
    .when(sfn.Condition.stringEquals('$.next', 'run'), run)
    .otherwise(kit.deliver());
  return kit.guarded('Queue', pick.next(isReady));
}
