import type * as sfn from 'aws-cdk-lib/aws-stepfunctions';
import type { Kit } from './kit.ts';
import { firstStep, type JobProjects, phases } from './phases.ts';

/** One attempt at one task. The phases count their own rounds, and say `stop` when a loop is spent. */
export function task(kit: Kit, projects: JobProjects): sfn.IChainable {
  const phase = phases(kit, projects);
  const preflight = phase('Pre-flight', 'preflight');
  const branch = phase('Branch', 'branch', 'git', 'sandbox');
  const validate = phase('Validate the plan', 'validate');
  const implement = phase('Implement', 'implement', 'sandbox');
  const delegate = phase('Delegate to a specialist', 'implement', 'sandbox');
  const checklist = phase('Criteria checklist', 'checklist', 'sandbox');
  const rebase = phase('Rebase', 'rebase', 'git', 'sandbox');
  const review = phase('White-box review', 'review');
  const tests = phase('Black-box tests', 'tests', 'sandbox');
  const testfix = phase('Testfix', 'testfix', 'sandbox');
  const document = phase('Documentation', 'document', 'sandbox');
  const commit = phase('Commit', 'commit', 'git', 'sandbox');
  const suite = phase('Full suite and lint', 'suite', 'sandbox');
  const coverage = phase('Criterion coverage', 'coverage');
  const followUps = phase('Follow-up gate', 'followUps');
  const merge = phase('Merge', 'merge', 'git');
  const keepBranch = phase('Keep the branch', 'keepBranch', 'git');
  const learn = phase('Learn', 'learn');
  const report = phase('Report', 'report');

  const stop = keepBranch.start;
  preflight.to({ ok: branch.start, finished: learn.start, stop });
  branch.to({ ok: validate.start, stop });
  validate.to({ ok: implement.start, delegate: delegate.start, stop });
  implement.to({ ok: checklist.start, stop });
  delegate.to({ ok: checklist.start, stop });
  checklist.to({ ok: rebase.start, implement: implement.start, stop });
  rebase.to({ ok: review.start, recheck: checklist.start, stop });
  review.to({ ok: tests.start, implement: implement.start, stop });
  tests.to({ ok: document.start, recheck: tests.start, testfix: testfix.start, stop });
  testfix.to({ ok: checklist.start, retry: testfix.start, stop });
  document.to({ ok: commit.start, stop });
  commit.to({ ok: suite.start, recheck: checklist.start, stop });
  suite.to({ ok: coverage.start, testfix: testfix.start, stop });
  coverage.to({ ok: followUps.start, tests: tests.start, stop });
  followUps.to({ ok: merge.start, stop });
  merge.to({ ok: learn.start, moved: rebase.start, stop });
  keepBranch.to({ ok: learn.start });
  learn.to({ ok: report.start });
  report.to({ ok: kit.deliver() });
  return kit.guarded('Task', firstStep(kit, preflight));
}
