import * as sfn from 'aws-cdk-lib/aws-stepfunctions';
import { MOST_ATTEMPTS, OWNED, PASS_MARK, type SpecRole } from '../shared/contracts/spec.ts';
import { Author, Gate, OpenProject, Publish } from '../shared/contracts/spec-steps.ts';
import type { Kit } from './kit.ts';

const { and, numberEquals, numberGreaterThanEquals, stringEquals } = sfn.Condition;

/** A role writes, its gate scores, and a miss loops back with the findings until the attempts are spent. */
function gated(kit: Kit, role: SpecRole, next: sfn.IChainable): sfn.IChainable {
  const { document } = OWNED[role];
  const start = new sfn.Pass(kit.scope, `Brief the ${role}`, {
    parameters: { 'runId.$': '$.runId', 'attempt.$': '$.attempt', role, round: 0 },
  });
  const write = kit.task(Author, { name: `Write the ${document}` });
  const keepBest = new sfn.Pass(kit.scope, `Keep the best ${document}`).next(next);

  const decision = new sfn.Choice(kit.scope, `Did the ${document} pass?`)
    .when(and(numberGreaterThanEquals('$.score', PASS_MARK), numberEquals('$.blockers', 0)), next)
    .when(numberGreaterThanEquals('$.round', MOST_ATTEMPTS), keepBest)
    .otherwise(write);
  return start
    .next(write)
    .next(kit.task(Gate, { name: `Gate the ${document}` }))
    .next(decision);
}

export function spec(kit: Kit): sfn.IChainable {
  const deliver = kit.deliver();
  const publish = kit.task(Publish).next(deliver);
  const roles = gated(kit, 'analyst', gated(kit, 'architect', gated(kit, 'planner', publish)));

  const whatNext = new sfn.Choice(kit.scope, 'Is there work to do?')
    .when(stringEquals('$.next', 'ask'), deliver)
    .when(stringEquals('$.next', 'accept'), publish)
    .otherwise(roles);
  return kit.guarded('Spec', kit.task(OpenProject).next(whatNext));
}
