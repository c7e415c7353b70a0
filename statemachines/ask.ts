import * as sfn from 'aws-cdk-lib/aws-stepfunctions';
import { ChooseWorkflow, HandOver } from '../shared/contracts/spec-steps.ts';
import type { Kit } from './kit.ts';

/** For plain words that the rules could not route: a model decides, or else the user is asked. */
export function ask(kit: Kit): sfn.IChainable {
  const decided = new sfn.Choice(kit.scope, 'Is it clear?')
    .when(sfn.Condition.stringEquals('$.choice', 'ask'), kit.deliver())
    .otherwise(kit.task(HandOver));
  return kit.guarded('Route', kit.task(ChooseWorkflow).next(decided));
}
