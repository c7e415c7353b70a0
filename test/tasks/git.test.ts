import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loopback } from '../support/loopback.ts';
import { outcomesOf, registered } from '../support/repository.ts';
import { calling, codeFor, finish, write } from '../support/task-cast.ts';
import { closing } from '../support/world.ts';

test('when the base moves, the change is rebased, reviewed and tested again', async () => {
  const { carryOut, script, push, onRemote, calls } = await registered();
  let theirs = '';
  script.documenter = () => {
    theirs = push({ 'test/more.test.js': "import test from 'node:test';\ntest('theirs', () => {});\n" });
  };
  const { runs } = await carryOut();

  expect(outcomesOf(runs)).toEqual(['done']);
  expect(runs[0].report).toContain('2 new, 4 total, 4 passed');
  expect(onRemote('rev-parse', 'main^')).toBe(theirs);
  expect(calls('reviewer')).toHaveLength(2);
});

test('a base that moves after the last test is never overwritten', async () => {
  const followUps = [{ category: 'verify', priority: 'high', title: 'Look first', description: 'Please.' }];
  const script = { implementer: (call) => calling(codeFor(call), finish({ summary: 'Done.', followUps })) };
  const { carryOut, send, approve, runQueue, push, onRemote, tip } = await registered({ script });
  await carryOut();
  const stale = onRemote('rev-parse', 'legwork/FEAT-001');
  const theirs = push({ 'NOTES.md': 'Theirs.\n' });
  await send('/follow-ups/FQ-001', { action: 'dismiss', reason: 'Looked.' });
  await approve('FEAT-001');
  const { runs } = await runQueue();

  expect(runs[0].events.map(({ summary }) => summary)).toContain('merge: moved');
  expect(onRemote('rev-parse', 'main^')).toBe(theirs);
  expect(tip()).not.toBe(stale);
});

test('a conflict fails the attempt, and the next one resolves it on the kept branch', async () => {
  const { carryOut, script, push, onRemote } = await registered();
  script.implementer = (call) => {
    if (call.user.includes('Resolve the conflict markers in README.md'))
      return calling(write('README.md', '# Theirs and ours\n'), finish());
    push({ 'README.md': '# Theirs\n' });
    return calling(codeFor(call), write('README.md', '# Ours\n'), finish());
  };
  const { runs } = await carryOut();

  expect(outcomesOf(runs)).toEqual(['failed', 'done']);
  expect(runs[0].report).toContain('conflicts with main in README.md');
  expect(onRemote('show', 'main:README.md')).toBe('# Theirs and ours');
});

test('resolve files one task for each conflicting branch, and merges nothing', async () => {
  const { follow, push, onRemote, state, claude } = await registered();
  push({ 'README.md': '# One\n' }, 'clashing');
  push({ 'NOTES.md': 'Harmless.\n' }, 'harmless');
  push({ 'README.md': '# Two\n' });
  const before = onRemote('show-ref');

  expect((await follow('/resolve')).report).toContain(
    'Of 2 unmerged branches, these conflict with main: clashing (REFAC-001)',
  );
  await follow('/resolve');
  expect((await state()).tasks).toMatchObject([{ adopts: 'clashing', status: 'backlog' }]);
  expect([onRemote('show-ref'), claude.calls.length]).toEqual([before, 0]);
});

test('without merging, the branch is delivered, and a task that needs it waits until it is in the base', async () => {
  const { plan, approve, runQueue, onRemote, tip, first } = await registered({ settings: { merge: false } });
  await approve(await plan());
  await approve(await plan('Add twice', { dependsOn: ['FEAT-001'] }));
  const { runs } = await runQueue();

  expect(runs[0].report).toContain('SUMMARY: Delivered on legwork/FEAT-001');
  expect(runs[1].report).toContain('main lacks the work of legwork/FEAT-001');
  expect(tip()).toBe(first);

  onRemote('update-ref', 'refs/heads/main', 'legwork/FEAT-001');
  await approve('FEAT-002');
  expect(outcomesOf((await runQueue()).runs)).toEqual(['done']);
});

test("a person's checkout keeps its files, index and branch, and its hooks do not run", async () => {
  const { carryOut, register, clone, inClone, folder, first } = await registered();
  for (const hook of ['pre-receive', 'update', 'post-receive', 'reference-transaction']) {
    writeFileSync(join(clone, '.git', 'hooks', hook), `#!/bin/sh\ntouch "${folder}/hook-ran"\n`, { mode: 0o755 });
  }
  inClone('config', 'receive.denyCurrentBranch', 'updateInstead');
  writeFileSync(join(clone, 'README.md'), 'Uncommitted.\n');
  await register({ url: clone });
  const { runs } = await carryOut();

  expect(runs[0].warnings).toEqual([expect.stringContaining('git merge legwork/FEAT-001')]);
  expect(existsSync(join(folder, 'hook-ran'))).toBe(false);
  expect([inClone('rev-parse', 'HEAD'), inClone('status', '--porcelain')]).toEqual([first, 'M README.md']);
  expect(readFileSync(join(clone, 'README.md'), 'utf8')).toBe('Uncommitted.\n');
  expect(inClone('show', 'legwork/FEAT-001:README.md')).toBe('# Numbers');
});

test('a failed push fails the run and keeps the work, which goes on when the push can succeed', async () => {
  const { carryOut, runQueue, remote, onRemote, tip, first, task, calls } = await registered();
  const lock = join(remote, 'refs', 'heads', 'main.lock');
  writeFileSync(lock, '');
  const { queue, runs } = await carryOut();

  expect(runs).toMatchObject([{ status: 'failed', error: { message: expect.stringContaining('git push failed') } }]);
  expect([queue.status, (await task()).status, tip()]).toEqual(['needs_review', 'in_progress', first]);
  const kept = onRemote('rev-parse', 'legwork/FEAT-001');

  rmSync(lock);
  expect((await runQueue()).runs).toMatchObject([{ id: runs[0].id, status: 'done' }]);
  expect([tip(), calls('implementer').length]).toEqual([kept, 1]);
});

test('an expired token stops the run with that cause, and is stored nowhere', async () => {
  const sent = [];
  const host = closing(
    await loopback(({ headers }, response) => {
      sent.push(headers.authorization);
      response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    }),
  );
  const env = { GIT_TOKENS: JSON.stringify({ [new URL(host.url).host]: 'expired-token' }) };
  const { follow, claude } = await registered({ env, settings: { url: `${host.url}/numbers.git` } });
  const run = await follow('/tasks', { request: 'Add double' });

  expect(run.error.message).toContain('the token may have expired');
  expect(sent[0]).toBe(`Basic ${btoa('x-access-token:expired-token')}`);
  expect(JSON.stringify(run)).not.toMatch(/expired-token|Basic /);
  expect(claude.calls).toEqual([]);
});

test("a person's fix on a blocked task's branch is reviewed, tested and merged with it", async () => {
  const followUps = [{ category: 'verify', priority: 'high', title: 'Check strings', description: 'Please.' }];
  const script = { implementer: (call) => calling(codeFor(call), finish({ summary: 'Done.', followUps })) };
  const { carryOut, send, approve, runQueue, push, onRemote, calls } = await registered({ script });
  await carryOut();
  push({ 'src/double.js': 'export const double = (n) => Number(n) * 2;\n' }, 'legwork/FEAT-001');
  await send('/follow-ups/FQ-001', { action: 'dismiss', reason: 'Fixed on the branch.' });
  await approve('FEAT-001');

  expect(outcomesOf((await runQueue()).runs)).toEqual(['done']);
  expect(calls('reviewer').at(-1).user).toContain('Number(n)');
  expect(onRemote('show', 'main:src/double.js')).toContain('Number(n)');
});

test('a delivered dependency that conflicts with the base is not taken to be in it', async () => {
  const { carryOut, plan, approve, runQueue, push } = await registered({ settings: { merge: false } });
  expect((await carryOut()).queue.report).toContain('1 done, not merged');
  push({ 'docs/double.md': 'Something else.\n' });
  await approve(await plan('Add twice', { dependsOn: ['FEAT-001'] }));

  expect((await runQueue()).runs[0].report).toMatch(/^STATUS: blocked[\s\S]*legwork\/FEAT-001 was not found in main/);
});
