import { Duration } from 'aws-cdk-lib';
import { BuildEnvironmentVariableType, type IProject } from 'aws-cdk-lib/aws-codebuild';
import * as sfn from 'aws-cdk-lib/aws-stepfunctions';
import { CodeBuildStartBuild } from 'aws-cdk-lib/aws-stepfunctions-tasks';
import { JOB_MINUTES } from '../shared/contracts/jobs.ts';
import { type AgentPhase, AgentStep, KeeperPhase, KeeperStep } from '../shared/contracts/task-steps.ts';
import { backoff, type Kit } from './kit.ts';

export type JobProjects = { sandbox: IProject; git: IProject };

/** A phase's state, and the Choice after it, to which `to` adds the ways on. */
export type PhaseStates = { start: sfn.IChainable; to: (routes: Routes) => void };
type Routes = { ok: sfn.IChainable } & Record<string, sfn.IChainable>;

const CODEBUILD_BUSY = [
  'CodeBuild.AccountLimitExceededException',
  'CodeBuild.AWSCodeBuildException',
  'CodeBuild.SdkClientException',
];

function job(kit: Kit, name: string, project: IProject): CodeBuildStartBuild {
  const url = (path: string): { type: BuildEnvironmentVariableType; value: string } => ({
    type: BuildEnvironmentVariableType.PLAINTEXT,
    value: sfn.JsonPath.stringAt(path),
  });
  const build = new CodeBuildStartBuild(kit.scope, name, {
    project,
    integrationPattern: sfn.IntegrationPattern.RUN_JOB,
    environmentVariablesOverride: { RUNNER_URL: url('$.job.runner'), MANIFEST_URL: url('$.job.manifest') },
    resultPath: sfn.JsonPath.DISCARD,
    taskTimeout: sfn.Timeout.duration(Duration.minutes(JOB_MINUTES + 15)),
  });
  // At worst this waits 250 s in all for CodeBuild, and runs a failed job once more.
  build.addRetry({ ...backoff, errors: CODEBUILD_BUSY, interval: Duration.seconds(10), maxAttempts: 6 });
  build.addRetry({ ...backoff, errors: [sfn.Errors.TASKS_FAILED], interval: Duration.seconds(2), maxAttempts: 1 });
  return build;
}

function choose(
  kit: Kit,
  name: string,
  routes: Record<string, sfn.IChainable>,
  otherwise: sfn.IChainable,
): sfn.IChainable {
  if (Object.keys(routes).length === 0) return otherwise;
  const choice = new sfn.Choice(kit.scope, name);
  for (const [next, target] of Object.entries(routes)) choice.when(sfn.Condition.stringEquals('$.next', next), target);
  return choice.otherwise(otherwise);
}

/** A phase may need a job, or more time, before it can finish. The machine provides it and calls the phase again. */
export function phases(
  kit: Kit,
  projects: JobProjects,
): (name: string, phase: KeeperPhase | AgentPhase, ...jobs: (keyof JobProjects)[]) => PhaseStates {
  return (name, phase, ...jobs) => {
    const isKeeper = KeeperPhase.safeParse(phase).success;
    const payload = { 'runId.$': '$.runId', 'attempt.$': '$.attempt', 'step.$': '$.step', phase };
    const start = kit.task(isKeeper ? KeeperStep : AgentStep, { name, payload });
    const detours = {
      ...(!isKeeper && { again: start }),
      ...Object.fromEntries(jobs.map((kind) => [kind, job(kit, `${name}: ${kind} job`, projects[kind]).next(start)])),
    };
    const to = ({ ok, ...others }: Routes): void => {
      start.next(choose(kit, `After: ${name}`, { ...detours, ...others }, ok));
    };
    return { start, to };
  };
}

export function firstStep(kit: Kit, first: PhaseStates): sfn.IChainable {
  return new sfn.Pass(kit.scope, 'Begin', {
    parameters: { 'runId.$': '$.runId', 'attempt.$': '$.attempt', step: 0 },
  }).next(first.start);
}
