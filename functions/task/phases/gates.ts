import { MergeResult } from '../../../shared/contracts/jobs.ts';
import { blocksMerge, branchOf } from '../../../shared/contracts/tasks.ts';
import { type Context, type Phase, Stop } from '../context.ts';
import { git, sandbox } from '../jobs.ts';
import { codeOf, treeOf } from '../progress.ts';
import { describeResult, missingFrom, testRunOf } from '../test-results.ts';
import { casesTagged } from './testing.ts';

/** The full suite and the linter, on exactly the files of the commit that would be merged, set up afresh. */
export const suite: Phase = async (context) => {
  const { progress, repository } = context;
  if (progress.tested !== undefined && progress.tested === progress.saved?.commit) return 'ok';
  const result = await sandbox(context, progress.changes, context.checks, { cached: false });
  const lint = result.results[1];
  progress.tests = testRunOf(result);
  progress.testedTree = treeOf(progress);
  progress.lint = lint && { passed: lint.exitCode === 0, output: describeResult(lint) };
  if (!progress.tests.passed || progress.lint?.passed === false) return 'testfix';

  const gone = missingFrom(progress.tests, progress.baseline?.tests ?? []).sort();
  if (gone.length > 0) {
    const description = `These passed on ${repository.base} and no longer run: ${gone.slice(0, 20).join('; ')}`.slice(
      0,
      3_000,
    );
    await context.raise(
      'suite',
      [
        {
          category: 'verify',
          priority: 'high',
          title: `The change removes or skips existing tests (${gone.length})`,
          description,
        },
      ],
      gone,
    );
  }
  progress.tested = progress.saved?.commit;
  return 'ok';
};

function untested(context: Context, prefix: 'AC' | 'EC', amount: number): string[] {
  const tags = Array.from({ length: amount }, (_, index) => `${prefix}${index + 1}`);
  return tags.filter(
    (tag) => !casesTagged(context, context.progress.tests, tag).some(({ outcome }) => outcome === 'passed'),
  );
}

/** Each criterion needs a test that the runner reported as passed. An untested edge case is a warning. */
export const coverage: Phase = async (context) => {
  const { progress, plan } = context;
  const criteria = untested(context, 'AC', plan.criteria.length);
  if (criteria.length > 0) {
    const problem = `No test for ${criteria.join(', ')} ran and passed. The test command must pick the file up, and the test's name must hold the tag.`;
    context.goRound('tests', problem);
    progress.feedback.tester = [problem];
    return 'tests';
  }
  const edgeCases = untested(context, 'EC', plan.edgeCases.length);
  if (edgeCases.length > 0)
    progress.warnings = [...new Set([...progress.warnings, `No test covers ${edgeCases.join(', ')}.`])];
  return 'ok';
};

export const followUps: Phase = async ({ store, task }) => {
  const blocking = (await store.followUps.all()).filter(
    (followUp) => followUp.task === task.id && blocksMerge(followUp),
  );
  if (blocking.length === 0) return 'ok';
  throw new Stop(
    'blocked',
    `A person must first settle ${blocking.map(({ id, title }) => `${id} (${title})`).join(', ')}.`,
    true,
  );
};

export const merge: Phase = async (context) => {
  const { progress, repository, task } = context;
  const { saved, tested: commit, base: parent } = progress;
  if (
    !commit ||
    saved?.commit !== commit ||
    saved.tree !== treeOf(progress) ||
    progress.approvals.review !== codeOf(progress)
  ) {
    throw new Error('The commit to merge is not the one that was reviewed and tested.');
  }
  const branch = branchOf(task.id);
  const outcome = repository.merge
    ? (await git(context, { op: 'merge', branch, commit, parent }, MergeResult)).outcome
    : 'not wanted';
  if (outcome === 'branch moved')
    throw new Stop(
      'blocked',
      `Someone has changed ${branch}. Approve the task again to check and merge what is there now.`,
      true,
    );
  if (outcome === 'moved') {
    context.goRound('baseMoved', `${repository.base} moved before the merge.`);
    progress.finished = progress.finished.filter((name) => name !== 'rebase');
    return 'moved';
  }

  const merged = outcome === 'merged';
  if (outcome === 'checked out') {
    progress.warnings.push(
      `${repository.base} is checked out in ${repository.url}, and Legwork never touches a checkout. ` +
        `To merge: git merge ${branch}. If ${repository.base} has moved by then, run the tests on the result.`,
    );
  }
  if (task.planVersion !== progress.planVersion) {
    progress.warnings.push(
      `This is version ${progress.planVersion} of the plan. A newer one came too late, and needs a task of its own.`,
    );
  }
  // Recorded at once, so that nothing which goes wrong later can leave a merged task unfinished.
  await context.updateTask(() => ({ status: 'done', commit, merged, phase: undefined, reason: undefined }));
  const where = merged ? `Merged into ${repository.base}` : `Delivered on ${branch}`;
  progress.outcome = {
    status: 'done',
    summary: `${where} as ${commit.slice(0, 10)}: ${progress.summary || task.title}`,
  };
  return 'ok';
};
