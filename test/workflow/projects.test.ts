import { describe, expect, test } from 'vitest';
import { documentIn, finding, patch, verdict } from '../support/spec-cast.ts';
import { eventually, gate, IDEA, SLUG, served, world } from '../support/world.ts';

const changesOf = async (api, slug = SLUG) =>
  (await api.get(`/projects/${slug}`)).versions.map(({ change }) => change).reverse();
const retitled = (title) => (call) =>
  patch('analyst', { requirements: [{ ...documentIn(call).requirements[0], title }] });

describe('a project that exists', () => {
  test('asks first, and costs nothing until it is answered', async () => {
    const { api } = await served();
    const first = await api.spec();
    const asked = await api.spec();
    expect(asked).toMatchObject({ status: 'needs_input', costUsd: 0 });
    expect(asked.question.choices.map(({ id }) => id)).toEqual(['refine', 'archive', 'new']);

    expect((await api.answer(asked.id, 'new')).result.project).toEqual({ slug: `${SLUG}-v2`, version: 1 });
    expect((await api.spec({ ifExists: 'new' })).result.project.slug).toBe(`${SLUG}-v3`);
    expect((await api.documentsOf({ slug: SLUG })).files).toEqual(first.files);
    expect((await api.post(`/runs/${asked.id}/answer`, { choice: 'new' })).status).toBe(409);
  });

  test('refined, keeps IDs and finished tasks, supersedes a changed ADR, and keeps the earlier version', async () => {
    const script = {
      // A rename done the wrong way: the old ID removed, and the same requirement under a new one.
      analystRefinement: (call) =>
        patch('analyst', {
          remove: ['FR-001', 'Q-001'],
          requirements: [{ ...documentIn(call).requirements[0], id: 'FR-004', title: 'Renamed' }],
        }),
      architectRefinement: (call) =>
        patch('architect', {
          adrs: [{ ...documentIn(call).adrs[1], title: 'Use Postgres', decision: 'We move to Postgres.' }],
        }),
      plannerRefinement: (call) =>
        patch('planner', {
          remove: ['T-001'],
          tasks: documentIn(call)
            .tasks.slice(1, 3)
            .map((task) => ({ ...task, title: 'Redone' })),
        }),
    };
    const { api } = await served({ script });
    const first = await api.spec();
    expect((await api.post(`/projects/${SLUG}/finish`, { tasks: ['T-001', 't-2'] })).status).toBe(200);
    const run = await api.spec({ prompt: 'No reminders. Use Postgres.', project: SLUG, ifExists: 'refine' });

    expect(run.status).toBe('done');
    expect(run.spec.requirements.map(({ id, title }) => `${id} ${title}`).slice(0, 2)).toEqual([
      'FR-001 Renamed',
      'FR-002 Capability 2',
    ]);
    expect(run.spec.retired).toEqual(['Q-001']);
    expect(run.spec.tasks.map(({ title, done }) => `${title} ${done}`)).toEqual([
      'Build step 1 true',
      'Build step 2 true',
      'Redone false',
      'Build step 4 false',
    ]);
    expect(run.files['adrs/ADR-002-choose-option-2.md']).toMatch(/Superseded by ADR-004[\s\S]*The decision is plain/);
    expect(run.files['adrs/ADR-004-use-postgres.md']).toMatch(/Supersedes:\*\* ADR-002[\s\S]*We move to Postgres/);

    expect(await (await api.request(`/projects/${SLUG}/versions/3/diff`)).text()).toContain(
      '-### FR-001: Capability 1\n+### FR-001: Renamed',
    );
    expect(await changesOf(api)).toEqual(['created', 'tasks finished', 'refined']);
    expect((await api.documentsOf({ slug: SLUG, version: 1 })).files).toEqual(first.files);
  });

  test('of two refinements from one version, the later is refused, loses nothing, and can be redone', async () => {
    const held = gate();
    const analystRefinement = async (call) => {
      if (!call.user.includes('slow change')) return retitled('Quick')(call);
      await held.opened;
      return patch('analyst', { stories: [{ id: 'US-003', text: 'As a user, I want the slow story.' }] });
    };
    const { api, calls } = await served({ script: { analystRefinement } });
    await api.spec();
    const slow = await api.start({ workflow: 'spec', prompt: 'The slow change', project: SLUG, ifExists: 'refine' });
    await eventually(() => expect(calls('analystRefinement')).toHaveLength(1));
    await api.spec({ prompt: 'The quick change', project: SLUG, ifExists: 'refine' });
    held.open();

    expect(await api.ended(slow)).toMatchObject({
      status: 'needs_input',
      question: { text: expect.stringContaining('reached version 2') },
    });
    expect(await api.artifact(slow, 'spec.md')).toContain('the slow story');
    const { files } = await api.answer(slow, 'refine');
    expect(files['requirements.md']).toMatch(/the slow story[\s\S]*FR-001: Quick/);
  });

  test('archived and started afresh, can be restored, and a restore first saves the present', async () => {
    const { api, script, write } = await served();
    const first = await api.spec();
    script.analystOutline = (_, usual) => ({ json: { ...usual().json, title: 'Afresh' } });
    await api.spec({ ifExists: 'archive' });
    const [archive] = (await api.get(`/projects/${SLUG}/archives`)).archives;
    expect(archive).toMatchObject({
      id: expect.stringMatching(/^\d{8}-\d{6}-v1$/),
      intact: true,
      title: 'Habit Tracker',
    });

    const { saved } = await (await api.post(`/projects/${SLUG}/restore`, { archive: archive.id })).json();
    expect(saved.title).toBe('Afresh');
    expect((await api.documentsOf({ slug: SLUG })).files).toEqual(first.files);

    await write(`home/archives/${SLUG}/${saved.id}.json`, '{}');
    expect((await api.get(`/projects/${SLUG}/archives`)).archives.map(({ intact }) => intact)).toEqual([false, true]);
    expect((await api.post(`/projects/${SLUG}/restore`, { archive: saved.id })).status).toBe(409);
    expect(await changesOf(api)).toEqual(['created', 'started afresh', 'restored']);
  });
});

describe('accepting a spec that missed its gate', () => {
  const missing = () => ({ plannerJudge: () => verdict(80, finding('tasks', { missing: 'a release task' })) });

  test('works after tasks were finished, and keeps them finished', async () => {
    const { api } = await served({ script: missing() });
    const { id } = await api.spec();
    await api.post(`/projects/${SLUG}/finish`, { tasks: ['T-001'] });
    const accepted = await api.answer(id, 'accept');
    expect([accepted.status, accepted.spec.tasks[0].done]).toEqual(['done', true]);
    expect(await changesOf(api)).toEqual(['created', 'tasks finished', 'accepted']);
  });

  test('asks again after another run has changed the project', async () => {
    const { api, script } = await served({ script: missing() });
    const { id } = await api.spec();
    script.plannerJudge = undefined;
    await api.spec({ ifExists: 'refine' });
    expect(await api.answer(id, 'accept')).toMatchObject({
      status: 'needs_input',
      question: { text: expect.stringContaining('version 1 can no longer be accepted') },
    });
    expect((await api.answer(id, 'new')).result.project.slug).toBe(`${SLUG}-v2`);
  });
});

describe('a refinement', () => {
  test('is given the open findings of a spec that passed, which stay open while their text stands', async () => {
    const contradiction = { targets: ['TECH-001'], quote: 'Layer 1: SQLite', contradicts: 'CON-001' };
    const script = { plannerJudge: () => verdict(95, finding('architecture', contradiction)) };
    const { api, calls } = await served({ script });
    expect((await api.spec()).status).toBe('done');
    script.plannerJudge = undefined;
    const refine = () => api.spec({ prompt: 'Mend the open findings', project: SLUG, ifExists: 'refine' });

    const unmended = await refine();
    expect(unmended.files['review.md']).toMatch(/Open Findings[\s\S]*contradicts CON-001/);
    expect(unmended.warnings).toEqual([expect.stringContaining('contradicts CON-001')]);

    script.architectRefinement = (call) =>
      patch('architect', { stack: [{ ...documentIn(call).stack[0], choice: 'Postgres' }] });
    const mended = await refine();
    expect([mended.warnings, mended.files['review.md'].includes('CON-001')]).toEqual([[], false]);
    expect(calls('architectRefinement').map(({ user }) => user.includes('contradicts CON-001'))).toEqual([true, true]);
  });

  test('of a named project that does not exist is refused at no cost, with the near names', async () => {
    const { api } = await served();
    expect((await api.spec({ ifExists: 'refine' })).status).toBe('done');
    await api.spec({ project: 'vet-crm' });
    expect(await api.spec({ prompt: 'No reminders', project: 'habit-traker', ifExists: 'refine' })).toMatchObject({
      status: 'failed',
      costUsd: 0,
      error: { message: expect.stringContaining(`no project habit-traker to refine. Did you mean ${SLUG}?`) },
    });
  });
});

describe('specs on the command line', () => {
  const FOLDER = `repo/docs/projects/${SLUG}`;

  test('export keeps edits, and check passes the export and finds what an edit breaks', async () => {
    const { cli, read, write, script } = await world();
    expect(await cli('spec', IDEA, '--out', 'repo')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Gates: requirements 92'),
    });
    expect((await cli('check', 'repo', '--json')).json()).toMatchObject({ passed: true, findings: [] });

    const tasks = (await read(`${FOLDER}/tasks.md`)).replace('**Depends on:** T-002', '**Depends on:** T-020');
    await write(`${FOLDER}/tasks.md`, tasks);
    await write(`${FOLDER}/requirements.md`, `${await read(`${FOLDER}/requirements.md`)}\nMy note.\n`);
    await write(`${FOLDER}/traceability.md`, (await read(`${FOLDER}/traceability.md`)).replaceAll('\n', '\r\n'));
    const line = tasks.split('\n').findIndex((text) => text.includes('T-020')) + 1;
    const checked = await cli('check', FOLDER, '--json');
    expect([checked.code, checked.json().findings]).toEqual([
      1,
      [{ severity: 'error', file: 'tasks.md', line, message: 'T-004 refers to T-020, which does not exist.' }],
    ]);

    script.analystRefinement = retitled('Renamed');
    const asked = await cli('spec', IDEA);
    expect(asked).toMatchObject({ code: 3, stderr: expect.stringContaining('already exists') });
    const refined = await cli('answer', asked.stderr.match(/legwork answer (\w+)/)[1], 'refine');
    expect(refined.stdout).toMatch(/^--- a\/requirements.md[\s\S]*\+### FR-001: Renamed/);

    const exported = (await cli('projects', 'export', SLUG, 'repo', '--json')).json();
    expect(exported).toMatchObject({ written: ['traceability.md'], kept: ['requirements.md', 'tasks.md'] });
    expect(await read(`${FOLDER}/tasks.md`)).toBe(tasks);
    expect(await read(`${FOLDER}/requirements.md`)).toContain('My note.');
    expect(await read(`${FOLDER}/requirements.md.new`)).toContain('Renamed');
  });

  test('projects are listed, finished, archived and restored', async () => {
    const { cli, write, calls } = await world();
    await write('code/src/app.py', 'def log_habit(): pass');
    await write('code/.env', 'SECRET=habit');
    await write('code/settings.json', '{"password": "habit"}');
    await write(
      'idea.md',
      '# Spec: Habits\r\n\r\n**Project:** My Habits\r\nDocuments:\r\n- code\r\n\r\n## Documents\r\nUsers attach them.\r\n',
    );
    expect((await cli('spec', 'idea.md')).stdout).toMatch(/^# Requirements: Habit Tracker/);
    expect(calls('analystOutline')[0].user).toMatch(
      /log_habit[\s\S]*<idea>\nHabits\n\n## Documents\nUsers attach them/,
    );
    expect(calls('analystOutline')[0].user).not.toMatch(/SECRET|password/);

    const { id } = (await cli('projects', 'archive', 'my-habits', '--json')).json();
    await cli('projects', 'finish', 'my-habits', 'T-001');
    expect((await cli('projects', 'diff', 'my-habits')).stdout).toContain('+- **Status:** done');
    expect((await cli('projects', 'restore', 'my-habits', id)).stdout).toContain('as version 3');
    expect((await cli('projects')).stdout).toMatch(/my-habits +3 .* passed +Habit Tracker/);
    expect((await cli('projects', 'show', 'my-habits', '--at', '2', '--file', 'tasks.md')).stdout).toContain('done');
    expect(await cli('projects', 'finish', 'my-habits', 'T-099')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no task T-099'),
    });
  });

  test('without a key, spec says what to set and points to check', async () => {
    const { cli } = await world({ model: false });
    expect(await cli('spec', IDEA)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/ANTHROPIC_API_KEY.*legwork check/),
    });
  });
});
