import { BadSetup } from '../../../shared/errors.ts';
import { type Context, Stop } from '../context.ts';
import { sandbox } from '../jobs.ts';
import { describeResult, excerpt, namesThatRan, testRunOf } from '../test-results.ts';
import { isTest } from '../workspace/paths.ts';

/** The shell's codes for a program that cannot be run or found. */
const NO_PROGRAM = [126, 127];

export const NAME_EACH_TEST =
  'Have it print each result (--reporter=verbose for Vitest, --verbose for Jest, -v for pytest, unittest and Go), or write JUnit XML to $LEGWORK_JUNIT.';

/**
 * Runs the tests and the linter on the base alone. That shows that the sandbox and set-up work, and which tests must
 * not vanish. It returns what would keep any change from passing.
 */
export async function takeBaseline(context: Context): Promise<Record<string, string | false>> {
  const { progress, repository } = context;
  if (progress.baseline?.base === progress.base) return {};
  const result = await sandbox(context, {}, context.checks);
  const run = testRunOf(result);
  if (result.failedSetup)
    throw new BadSetup(`The set-up command fails on ${repository.base}: ${excerpt(run.output, 800)}`);
  const missing = result.results.find(({ exitCode }) => NO_PROGRAM.includes(exitCode));
  if (missing) {
    const advice =
      'Install it in the set-up command or, if it is under your home folder, list its folder in LEGWORK_SANDBOX_PATHS.';
    throw new BadSetup(`The sandbox lacks a program. ${advice} ${excerpt(describeResult(missing), 600)}`);
  }
  progress.baseline = {
    base: progress.base,
    tests: namesThatRan({ ...run, cases: run.cases.filter(({ outcome }) => outcome === 'passed') }),
  };

  const hasTests = (await context.baseTree())
    .entries()
    .some(([path, { content }]) => isTest(path) && content.length > 0);
  const lint = result.results[1];
  const lintOutput = lint && lint.exitCode !== 0 && excerpt(describeResult(lint), 600);
  return {
    unnamedTests:
      hasTests && run.passed && run.cases.length === 0 && `The test command names no test. ${NAME_EACH_TEST}`,
    failingTests:
      hasTests && !run.passed && `The tests already fail on ${repository.base}: ${excerpt(run.output, 600)}`,
    failingLint: Boolean(lintOutput) && `The linter already fails on ${repository.base}: ${lintOutput}`,
  };
}

/** Stops for a person the first time that a doubt comes up. Approving the task again overrules it. */
export function askOnce(context: Context, doubts: Record<string, string | false>): void {
  if (context.task.attempts > 1) return;
  const fresh = Object.entries(doubts).flatMap(([name, doubt]) => (doubt && context.firstTime(name) ? [doubt] : []));
  if (fresh.length === 0) return;
  // The person may mend the base or the commands meanwhile.
  context.progress.baseline = undefined;
  throw new Stop(
    'blocked',
    `${fresh.join(' ')} Approve ${context.task.id} again once this is mended, or to go on regardless.`,
    true,
  );
}
