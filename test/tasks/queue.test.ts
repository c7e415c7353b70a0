import { expect, test } from 'vitest';
import { registered, worldWithRepository } from '../support/repository.ts';
import { calling, finish, planFor } from '../support/task-cast.ts';
import { eventually, gate, SLUG } from '../support/world.ts';

test('three dependent tasks run in order, each on the one before, and only once approved', async () => {
  const { plan, follow, approve, runQueue, onRemote } = await registered();
  const [third, second] = [await plan('Add third'), await plan('Add second')];
  const first = await plan('Add first');
  await follow(`/tasks/${third}/validate`, { dependsOn: [second] });
  await follow(`/tasks/${second}/validate`, { dependsOn: [first] });
  expect((await runQueue()).runs).toEqual([]);

  for (const id of [third, second, first]) await approve(id);
  const { queue, runs } = await runQueue();
  expect([queue.status, ...runs.map(({ request }) => request.task)]).toEqual(['done', first, second, third]);
  expect(onRemote('log', '-3', '--format=%s', 'main')).toBe('Add third\nAdd second\nAdd first');
});

test('a cycle pauses the queue', async () => {
  const { plan, follow, approve, runQueue, state } = await registered();
  await approve(await plan());
  await approve(await plan('Add twice', { dependsOn: ['FEAT-001'] }));
  await follow('/tasks/FEAT-001/validate', { dependsOn: ['FEAT-002'] });

  expect((await runQueue()).runs).toEqual([]);
  expect((await state()).queue).toMatchObject({ status: 'paused', reason: expect.stringContaining('cycle') });
});

test('a plan that names a missing file is revised, and a new version voids the approval', async () => {
  const mistaken = (call) => calling(finish(planFor(call, { files: [{ path: 'src/gone.js', change: 'modify' }] })));
  const script = { taskPlanner: (call) => (call.user.includes('Revise the plan') ? undefined : mistaken(call)) };
  const { plan, approve, follow, runQueue, task, api, path, calls } = await registered({ script });
  await approve(await plan());
  expect(calls('taskPlanner')[1].user).toContain('src/gone.js is to be changed, but does not exist');
  expect(await task()).toMatchObject({ status: 'approved', planVersion: 2 });

  await follow('/tasks/FEAT-001/plan', { guidance: 'Accept strings too.' });
  expect(await task()).toMatchObject({ status: 'backlog', planVersion: 3 });
  expect((await runQueue()).runs).toEqual([]);
  expect((await api.post(`${path}/tasks/FEAT-001/approve`, { planVersion: 2 })).status).toBe(409);
});

test('a plan that changes during a run stops it, and a second queue is refused meanwhile', async () => {
  const held = gate();
  const { plan, approve, runQueue, follow, calls, tip, first } = await registered({
    script: { reviewer: () => held.opened },
  });
  await approve(await plan());
  const running = runQueue();
  await eventually(() => expect(calls('reviewer')).toHaveLength(1));
  expect((await follow('/run')).error.message).toContain('one queue at a time');
  await follow('/tasks/FEAT-001/plan', { guidance: 'Accept strings too.' });
  held.open();

  expect((await running).runs.map(({ report }) => report)).toEqual([expect.stringContaining('voids its approval')]);
  expect(tip()).toBe(first);
});

test("a spec's tasks are imported once with their requirements and dependencies, and a merge finishes them there", async () => {
  const { api, send, follow, approve, runQueue, onRemote } = await registered();
  const { spec } = await api.spec();
  const { tasks } = await send('/import', { project: SLUG });
  const importedAs = (id) => tasks.find((task) => task.spec.task === id).id;

  expect(tasks.map(({ requirements, dependsOn, status }) => ({ requirements, dependsOn, status }))).toEqual(
    spec.tasks.map(({ requirements, dependsOn }) => ({
      requirements,
      dependsOn: dependsOn.map(importedAs),
      status: 'backlog',
    })),
  );
  expect((await send('/import', { project: SLUG })).tasks).toEqual(tasks);

  await follow(`/tasks/${tasks[0].id}/plan`);
  await approve(tasks[0].id);
  await runQueue();
  expect(onRemote('log', '-1', '--format=%B', 'main')).toContain(`Requirements: ${tasks[0].requirements.join(', ')}`);
  expect((await api.documentsOf({ slug: SLUG })).spec.tasks[0].done).toBe(true);
});

test('through the CLI: a specialist takes the task, the process is killed, and the queue goes on where it was', async () => {
  const { cli, spawn, script, calls, remote, write, tip, first } = await worldWithRepository();
  expect((await cli('task', 'register', 'numbers', remote, '--test', 'node --test')).code).toBe(0);
  await cli('task', 'specialists', '--init', 'database.md');
  expect((await cli('task', 'specialists', '--add', 'database.md')).stdout).toContain('migration, schema, index');
  await write('arithmetic.md', '# Arithmetic\n\nTriggers: double, halve\n\nMind the overflow.\n');
  expect((await cli('task', 'specialists', '--add', 'arithmetic.md')).code).toBe(0);
  expect((await cli('task', 'plan', 'Add double')).stdout).toContain('double(3) is 6.');
  await cli('task', 'approve', 'feat-1');

  const killed = spawn(['task', 'run']);
  script.tester = () => void killed.child.kill('SIGKILL');
  await killed.finished;
  script.tester = undefined;
  expect((await cli('task', 'state')).stdout).toMatch(/FEAT-001 +in progress .* tests/);
  expect(tip()).toBe(first);

  const { code, stdout } = await cli('task', 'run');
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/^STATUS: done\nFILES: .*\nTESTS: .*\nLINT: .*\nSUMMARY: Merged .*\n+$/),
  ]);
  expect(calls('implementer').map(({ user }) => user)).toEqual([expect.stringContaining('Mind the overflow.')]);
  expect(calls('reviewer')).toHaveLength(1);
});

test('a cancelled task stays unfinished, and resume finishes it', async () => {
  const { plan, approve, runQueue, script, api, task, tip, first, calls } = await registered();
  script.reviewer = async () => void (await api.post(`/runs/${(await task()).run}/cancel`));
  await approve(await plan());
  const { runs } = await runQueue();
  expect([runs[0].status, (await task()).status, tip()]).toEqual(['cancelled', 'in_progress', first]);

  expect((await api.resume(runs[0].id)).status).toBe('done');
  expect([(await task()).commit, calls('reviewer').length]).toEqual([tip(), 1]);
});
