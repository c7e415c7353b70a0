import type * as sfn from 'aws-cdk-lib/aws-stepfunctions';
import type { Kit } from './kit.ts';
import { firstStep, type JobProjects, phases } from './phases.ts';

/** What only reads a repository: planning a task, validating a plan, and finding conflicting branches. */
export function plan(kit: Kit, projects: JobProjects): sfn.IChainable {
  const phase = phases(kit, projects);
  const snapshot = phase('Read the repository', 'snapshot', 'git');
  const write = phase('Write the plan', 'plan');
  const validate = phase('Run the eight checks', 'validatePlan');
  const resolve = phase('Find conflicting branches', 'resolve', 'git');
  const report = phase('Report', 'report');

  const stop = report.start;
  snapshot.to({ ok: write.start, validate: validate.start, resolve: resolve.start, stop });
  write.to({ ok: validate.start, stop });
  validate.to({ ok: report.start, revise: write.start });
  resolve.to({ ok: report.start });
  report.to({ ok: kit.deliver() });
  return kit.guarded('Plan', firstStep(kit, snapshot));
}
