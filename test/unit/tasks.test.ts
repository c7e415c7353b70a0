import { spawnSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nextTask } from '../../functions/task/queue/next-task.ts';
import { tagPattern, testRunOf } from '../../functions/task/test-results.ts';
import { packTree, unpackTree } from '../../shared/repositories/snapshot.ts';
import { specialistFor, triggersIn } from '../../shared/repositories/specialists.ts';
import { forAll } from '../support/properties.ts';
import { scratchFolder } from '../support/world.ts';

const runOf = (output, { exitCode = 0, junit = '' } = {}) =>
  testRunOf({ results: [{ command: 'test', exitCode, output, junit }], lockfiles: {} });
const outcomes = ({ cases }) => cases.map(({ outcome }) => outcome);

describe('test results', () => {
  test.each(['spec', 'tap', 'junit'])("node:test's %s reporter gives tests, and no suites", async (reporter) => {
    const cwd = await scratchFolder();
    const source = `import { describe, it } from 'node:test';
      describe('all skipped', () => { it('one', { skip: true }, () => {}); });
      describe('outer', () => { describe('inner', () => { it('two', () => {}); }); it('three', () => { throw new Error(); }); });
      it('four', () => {});`;
    await writeFile(join(cwd, 'a.test.mjs'), source);
    const { stdout } = spawnSync(process.execPath, ['--test', `--test-reporter=${reporter}`], {
      cwd,
      env: {},
      encoding: 'utf8',
    });

    const run = runOf(stdout, { junit: reporter === 'junit' ? stdout : '' });
    expect(outcomes(run)).toEqual(['skipped', 'passed', 'failed', 'passed']);
    expect(run.passed).toBe(false);
  });

  test.each([
    ['t.py::test_a PASSED [ 50%]\nt.py::test_b SKIPPED (later) [100%]', ['passed', 'skipped']],
    ['--- PASS: TestA (0.00s)\n    --- SKIP: TestA/one (0.00s)\n--- FAIL: TestB (0.00s)', ['skipped', 'failed']],
    ['test tests::a ... ok\ntest tests::b ... ignored', ['passed', 'skipped']],
    ['  sums\n    ✓ adds (2 ms)\n    ✕ halves (1 ms)\n    ○ skipped rounds', ['passed', 'failed', 'skipped']],
    [' ✓ a.test.js (2 tests) 3ms\n ✓ b.test.js (3 tests | 1 skipped) 3ms', []],
  ])('%j', (output, expected) => {
    expect(outcomes(runOf(output))).toEqual(expected);
  });

  test('a run never passes against its exit code, whatever it prints', () => {
    return forAll([fc.string({ unit: 'binary' }), fc.integer({ min: 1, max: 255 })], (text, exitCode) => {
      expect(runOf(`ok 1 - fine\n${text}`, { exitCode, junit: text }).passed).toBe(false);
    });
  });

  test('a tag is found in any spelling, and not in a longer number', () => {
    const names = [
      'FEAT-001 AC1 adds',
      'test_feat_001_ac1',
      'TestFeat001AC1',
      'FEAT-001 AC2, AC1',
      'FEAT-001 AC12',
      'FEAT-002 AC1',
    ];
    expect(names.map((name) => tagPattern('FEAT-001', 'AC1').test(name))).toEqual([
      true,
      true,
      true,
      true,
      false,
      false,
    ]);
  });
});

test('a snapshot gives back every path, mode and byte', () => {
  const file = fc.record({
    mode: fc.constantFrom('100644', '100755', '120000'),
    content: fc.uint8Array().map(Buffer.from),
  });
  return forAll([fc.array(fc.tuple(fc.string({ unit: 'grapheme', minLength: 1 }), file))], (entries) => {
    const tree = new Map(entries);
    expect(unpackTree(packTree(tree))).toEqual(tree);
  });
});

test('the queue runs a task only after its dependencies, and completes only when none is left', () => {
  return forAll([fc.array(fc.uniqueArray(fc.nat(7), { maxLength: 2 }), { maxLength: 8 })], (needs) => {
    const tasks = needs.map((on, index) => ({
      id: `T${index}`,
      status: 'approved',
      attempts: 0,
      dependsOn: on.map((other) => `T${other}`),
    }));
    const done = [];
    let decision = nextTask(tasks);
    for (; decision.task; decision = nextTask(tasks)) {
      expect(done).toEqual(expect.arrayContaining(decision.task.dependsOn));
      done.push(decision.task.id);
      decision.task.status = 'done';
    }
    expect('completed' in decision).toBe(done.length === tasks.length);
  });
});

describe('specialists', () => {
  test.each([
    '# Database\n\nTriggers: migration, schema',
    '**TRIGGER KEYWORDS:** `Migration`; `schema`',
    '---\ntriggers: [migration, schema]\n---\n# Database',
    '## Triggers\n\n- migration\n- schema\n\n## Workflow\n- Read first',
  ])('the triggers of %j', (markdown) => {
    expect(triggersIn(markdown)).toEqual(['migration', 'schema']);
  });

  test('the one with the most triggers is chosen, and a tie goes to none', () => {
    const all = [
      { id: 'database', triggers: ['migration', 'schema'] },
      { id: 'web', triggers: ['page'] },
    ];
    const requests = ['Add migrations for the schema of a page', 'The schema of a page'];
    expect(requests.map((request) => specialistFor(request, all)?.id)).toEqual(['database', undefined]);
  });
});
