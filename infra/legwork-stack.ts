import { CfnOutput, Stack, type StackProps } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { readSettings, SETTING_NAMES } from '../shared/config.ts';
import { deadLetterQueue } from './constructs/dead-letters.ts';
import { Entrances } from './constructs/entrances.ts';
import { JobProjects } from './constructs/job-projects.ts';
import { Stores } from './constructs/stores.ts';
import { Workflows } from './constructs/workflows.ts';
import { taskOptionsOf } from './task-options.ts';

/** Settings come from the CDK context, and are checked here so that a bad one fails the synthesis and not a run. */
function settingsFromContext({ node }: Construct): Record<string, string> {
  const unknown = Object.keys(node.getAllContext()).filter(
    (name) => name.startsWith('LEGWORK_') && !SETTING_NAMES.includes(name),
  );
  if (unknown.length > 0) throw new Error(`There is no setting named ${unknown.join(' or ')}.`);

  const given = SETTING_NAMES.map((name) => [name, node.tryGetContext(name)]).filter(
    ([, value]) => value !== undefined,
  );
  const settings = Object.fromEntries(
    given.map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]),
  );
  readSettings(settings);
  return settings;
}

export class LegworkStack extends Stack {
  constructor(scope: Construct, id: string, props?: StackProps) {
    super(scope, id, { description: 'Legwork: checked research, gated specs and tested changes', ...props });

    const stores = new Stores(this, 'Stores');
    const deployment = { stores, settings: settingsFromContext(this) };
    const deadLetters = deadLetterQueue(this, 'DeadLetters');
    const { tasks, sandboxNetwork } = taskOptionsOf(this);
    const jobs = tasks ? new JobProjects(this, 'Jobs', sandboxNetwork) : undefined;
    const workflows = new Workflows(this, 'Workflows', deployment, deadLetters, jobs);
    const entrances = new Entrances(this, 'Entrances', deployment, workflows, deadLetters);

    const outputs = {
      ApiUrl: entrances.url,
      BucketName: stores.bucket.bucketName,
      ModelKeysSecret: stores.modelKeys.secretArn,
      DeliveryKeysSecret: stores.deliveryKeys.secretArn,
      ApiTokenSecret: stores.apiToken.secretArn,
      ...(jobs && { GitTokensSecret: jobs.gitTokens.secretArn }),
      DeadLetterQueueUrl: deadLetters.queueUrl,
    };
    for (const [name, value] of Object.entries(outputs)) new CfnOutput(this, name, { value });
  }
}
