import * as sfn from 'aws-cdk-lib/aws-stepfunctions';
import {
  AskOtherAi,
  Investigate,
  PlanAngles,
  ReadDocuments,
  Scout,
  StartSpec,
  Synthesise,
} from '../shared/contracts/research-steps.ts';
import type { Kit } from './kit.ts';

export function research(kit: Kit): sfn.IChainable {
  const scouts = kit.each('Scouts', Scout, {
    items: '$.scouts',
    resultPath: '$.scouted',
    onFailure: 'Go on without this scout',
    optional: true,
  });
  const strategy = new sfn.Choice(kit.scope, 'Scout first?')
    .when(sfn.Condition.booleanEquals('$.scouting', true), scouts)
    .otherwise(new sfn.Pass(kit.scope, 'Direct dive'));

  const specialists = kit.each('Specialists', Investigate, {
    items: '$.angles',
    concurrencyPath: '$.concurrency',
    onFailure: 'Name the missing angle',
  });
  const otherAis = kit.each('Other AIs', AskOtherAi, {
    items: '$.otherAis',
    onFailure: 'Go on without this AI',
    optional: true,
  });
  const deepDive = new sfn.Parallel(kit.scope, 'Deep dive', { resultPath: '$.researched' }).branch(
    specialists,
    otherAis,
  );

  const deliver = kit.deliver();
  const followUp = new sfn.Choice(kit.scope, 'A spec next?')
    .when(sfn.Condition.booleanEquals('$.thenSpec', true), kit.task(StartSpec).next(deliver))
    .otherwise(deliver);

  const work = kit
    .task(ReadDocuments)
    .next(strategy.afterwards())
    .next(kit.task(PlanAngles))
    .next(deepDive)
    .next(kit.task(Synthesise))
    .next(followUp);
  return kit.guarded('Research', work);
}
