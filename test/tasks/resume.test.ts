import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NODE_FILES } from '../support/git.ts';
import { outcomesOf, registered } from '../support/repository.ts';
import { calling, codeFor, finish } from '../support/task-cast.ts';

const followUps = [{ category: 'verify', priority: 'high', title: 'Look first', description: 'Please.' }];

/** A task that has passed everything but the follow-up gate. `goOn` opens that, and runs the queue. */
async function blocked(options) {
  const script = { implementer: (call) => calling(codeFor(call), finish({ summary: 'Done.', followUps })) };
  const made = await registered({ script, ...options });
  expect(outcomesOf((await made.carryOut()).runs)).toEqual(['needs_review']);
  await made.send('/follow-ups/FQ-001', { action: 'dismiss', reason: 'Looked.' });
  await made.approve('FEAT-001');
  return { ...made, goOn: async () => (await made.runQueue()).runs };
}

test('commands that were changed meanwhile run before the merge', async () => {
  const { register, goOn, tip, first } = await blocked();
  await register({ lint: 'test ! -f src/double.js' });

  expect((await goOn())[0].report).toContain('LINT: FAILED');
  expect(tip()).toBe(first);
});

test('a commit that was dropped from the base meanwhile does not come back', async () => {
  const { push, onRemote, first, script, carryOut } = await registered();
  push({ 'leaked.txt': 'Oops.\n' });
  script.documenter = () => void onRemote('update-ref', 'refs/heads/main', first);

  expect(outcomesOf((await carryOut()).runs)).toEqual(['done']);
  expect(onRemote('ls-tree', '--name-only', 'main')).not.toContain('leaked.txt');
  expect(onRemote('rev-parse', 'main^')).toBe(first);
});

test.each([
  ['is renewed', undefined, ['done']],
  ['of an older base ends the attempt', { 'NOTES.md': 'Theirs.\n' }, ['failed', 'done']],
])('an expired snapshot %s', async (_, theirs, expected) => {
  const { home, push, goOn } = await blocked();
  rmSync(join(home, 'jobs'), { recursive: true });
  if (theirs) push(theirs);

  expect(outcomesOf(await goOn())).toEqual(expected);
});

test("a person's change to a submodule is refused, and their commit is kept", async () => {
  const { inClone, onRemote, remote, first, goOn, tip } = await blocked();
  inClone('pull', remote, 'legwork/FEAT-001');
  inClone('update-index', '--add', '--cacheinfo', `160000,${first},lib`);
  inClone('commit', '-m', 'Add a submodule');
  inClone('push', remote, 'HEAD:legwork/FEAT-001');

  expect(outcomesOf(await goOn())).toEqual([expect.stringContaining('changes a submodule')]);
  expect([tip(), onRemote('rev-parse', 'legwork/FEAT-001')]).toEqual([first, inClone('rev-parse', 'HEAD')]);
});

test('removing a test blocks even if another has its name, and a dismissal covers no other test', async () => {
  const named = (name) => `import test from 'node:test';\ntest('${name}', () => {});\n`;
  const files = { ...NODE_FILES, 'test/twin.test.js': named('adds'), 'test/vital.test.js': named('vital') };
  const { script, carryOut, send, follow, approve, runQueue, state, tip, first } = await registered({
    project: { files, settings: { test: 'node --test' } },
  });
  const deleting = (path) => ['delete_file', { path }];
  script.implementer = (call) => calling(codeFor(call), deleting('test/twin.test.js'), finish());
  await carryOut();
  await send('/follow-ups/FQ-001', { action: 'dismiss', reason: 'It was a copy.' });

  const restoring = ['write_file', { path: 'test/twin.test.js', content: named('adds') }];
  script.implementer = () => calling(restoring, deleting('test/vital.test.js'), finish());
  await follow('/tasks/FEAT-001/plan');
  await approve('FEAT-001');
  await runQueue();
  expect((await state()).followUps.map(({ status, description }) => `${status} ${description.split(': ')[1]}`)).toEqual(
    ['dismissed adds', 'open vital'],
  );
  expect(tip()).toBe(first);
});
