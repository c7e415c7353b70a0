import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NODE_FILES } from '../support/git.ts';
import { outcomesOf, registered } from '../support/repository.ts';
import { calling, codeFor, finish, planFor, write } from '../support/task-cast.ts';

const withFiles = (files, settings) => ({
  files: { ...NODE_FILES, ...files },
  settings: { test: 'node --test', ...settings },
});

test('what set-up builds is built from the change, and not kept from the base', async () => {
  const project = withFiles({}, { setup: 'cp -r src dist', test: 'rm -r src && mv dist src && node --test' });
  const { carryOut, calls } = await registered({ project });

  expect(outcomesOf((await carryOut()).runs)).toEqual(['done']);
  expect(calls('testfixer')).toEqual([]);
});

test('a lockfile that set-up rewrites for a changed manifest is part of the change', async () => {
  const project = withFiles({ 'yarn.lock': 'old\n' }, { setup: 'grep -o left-pad package.json > yarn.lock || true' });
  const manifest = write('package.json', '{"type": "module", "dependencies": {"left-pad": "1"}}\n');
  const implementer = (call) => calling(manifest, codeFor(call), finish());
  const { carryOut, onRemote } = await registered({ project, script: { implementer } });

  expect(outcomesOf((await carryOut()).runs)).toEqual(['done']);
  expect(onRemote('show', 'main:yarn.lock')).toBe('left-pad');
});

test('a missing program, unnamed tests and a failing base each stop the task before any code is written', async () => {
  const { carryOut, runQueue, approve, register, push, calls } = await registered({
    settings: { test: 'no-such-runner' },
  });
  expect(outcomesOf((await carryOut()).runs)).toEqual([expect.stringContaining('LEGWORK_SANDBOX_PATHS')]);

  await register({ test: 'node --test --test-reporter=dot', lint: 'test -f LICENSE' });
  expect((await runQueue()).runs[0].report).toMatch(
    /^STATUS: blocked[\s\S]*names no test[\s\S]*linter already fails on main/,
  );
  expect(calls('implementer')).toEqual([]);

  await register({ test: 'node --test', lint: 'test -f LICENSE' });
  push({ LICENSE: 'Free.\n' });
  await approve('FEAT-001');
  expect(outcomesOf((await runQueue()).runs)).toEqual(['done']);
});

test('approving again lets a task mend a failing base', async () => {
  const project = withFiles({ 'src/add.js': 'export const add = (a, b) => a - b;\n' });
  const implementer = (call) => calling(codeFor(call), write('src/add.js', NODE_FILES['src/add.js']), finish());
  const { carryOut, runQueue, approve } = await registered({ project, script: { implementer } });

  expect((await carryOut()).runs[0].report).toContain('The tests already fail on main');
  await approve('FEAT-001');
  expect(outcomesOf((await runQueue()).runs)).toEqual(['done']);
});

test("another installation's FEAT-001 keeps its branch, and its tests do not count for ours", async () => {
  const project = withFiles({
    'test/theirs.test.js': "import test from 'node:test';\ntest('FEAT-001 AC1 is theirs', () => {});\n",
  });
  const { carryOut, runQueue, approve, push, onRemote } = await registered({ project });
  const theirs = push({ 'THEIRS.md': 'Unfinished.\n' }, 'legwork/FEAT-001');

  expect((await carryOut()).runs[0].report).toContain('holds work that this task did not make');
  expect(onRemote('rev-parse', 'legwork/FEAT-001')).toBe(theirs);
  onRemote('branch', '-m', 'legwork/FEAT-001', 'theirs');
  await approve('FEAT-001');
  expect(outcomesOf((await runQueue()).runs)).toEqual(['done']);
});

test('a refactor is tested against the old behaviour, and line ends, modes and links are kept', async () => {
  const project = withFiles(
    { 'src/double.js': 'export const double = (n) =>\r\n  n + n;\r\n', 'run.sh': '#!/bin/sh\nnode --test\n' },
    { test: './link.sh' },
  );
  const script = {
    taskPlanner: (call) => calling(finish(planFor(call, { criteria: [{ text: 'double(3) stays 6.', isNew: false }] }))),
    implementer: () =>
      calling(['edit_file', { path: 'src/double.js', old: '=>\n  n + n', new: '=>\n  n * 2' }], finish()),
  };
  const { carryOut, clone, push, onRemote } = await registered({ project, script });
  chmodSync(join(clone, 'run.sh'), 0o755);
  symlinkSync('run.sh', join(clone, 'link.sh'));
  push({});

  expect((await carryOut('Refactor double')).runs).toMatchObject([{ status: 'done', request: { task: 'REFAC-001' } }]);
  expect(onRemote('show', 'main:src/double.js')).toBe('export const double = (n) =>\r\n  n * 2;');
  expect(onRemote('ls-tree', 'main', 'link.sh', 'run.sh')).toMatch(/^120000 .*\n100755 /);
});
