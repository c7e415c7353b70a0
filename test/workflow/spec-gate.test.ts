import { describe, expect, test } from 'vitest';
import { documentIn, finding, patch, verdict } from '../support/spec-cast.ts';
import { SLUG, sectionOf, served } from '../support/world.ts';

const gatesOf = ({ gates }, role) => gates.filter((gate) => gate.role === role);
const passes = (run, role) => gatesOf(run, role).map(({ passed }) => passed);
const refined = (api, prompt) => api.spec({ prompt, project: SLUG, ifExists: 'refine' });
const pointsOf = ({ spec }, id) => spec.sections.find((section) => section.id === id).points;
const inTurn =
  (...replies) =>
  () =>
    replies.shift();

describe("a judge's finding", () => {
  const backupsInOhio = (_, usual) => {
    const reply = usual();
    Object.assign(reply.json.tasks[1], { title: 'Store backups in us-east-1' });
    return reply;
  };

  test.each([
    [{ quote: 'Store backups in us-east-1', contradicts: 'CON-001, NFR-001' }, 'CON-001, NFR-001'],
    [{ quote: 'Store backups in us-east-1', contradicts: 'CON-001 (EU only)' }, 'CON-001'],
    [{ quote: 'Store backups ... us-east-1', contradicts: 'con-1' }, 'CON-001'],
    [{ quote: 'Store […] us-east-1', contradicts: 'CON-001' }, 'CON-001'],
    [{ quote: 'Backups go to the US', targets: ['T-002'], contradicts: 'CON-001' }, 'CON-001'],
  ])('of a contradiction blocks, written as %j', async (written, against) => {
    const script = { plannerOutline: backupsInOhio, plannerJudge: inTurn(verdict(95, finding('tasks', written))) };
    const run = await (await served({ script })).api.spec();

    expect(passes(run, 'planner')).toEqual([false, true]);
    expect(gatesOf(run, 'planner')[0].findings).toMatchObject([
      { blocking: true, scope: ['T-002'], problem: expect.stringContaining(`contradicts ${against}.`) },
    ]);
  });

  test('with an inexact quote and a real target is acted on, without the quote', async () => {
    const inexact = finding('tasks', { targets: ['T-001'], quote: 'words that the task never had' });
    const { api, calls } = await served({ script: { plannerJudge: inTurn(verdict(80, inexact)) } });
    const run = await api.spec();

    expect([run.status, run.spec.tasks[0].title]).toEqual(['done', 'Build step 1 (revised)']);
    expect(calls('plannerJudge')).toHaveLength(2);
    expect(calls('plannerRevision')[0].user).not.toContain('never had');
  });

  test('that cannot be placed is asked for once more, and then counts as a miss', async () => {
    const invented = finding('tasks', { targets: ['T-099'], quote: 'words that the task never had' });
    const { api, calls } = await served({ script: { plannerJudge: () => verdict(80, invented) } });
    const run = await api.spec();

    expect(run).toMatchObject({ status: 'needs_review', warnings: [expect.stringContaining('named no fault')] });
    expect(calls('plannerJudge').map(({ user }) => user.includes('no finding quoted it'))).toEqual([false, true]);
  });

  test.each([
    ['a finished task', 'planner', 'T-001', { targets: ['T-001'], quote: 'Build it', contradicts: 'ADR-004' }],
    ['a finished task, by its words alone', 'planner', 'T-001', { quote: 'Build step 1', contradicts: 'ADR-004' }],
    ['a superseded ADR', 'architect', 'ADR-002', { quote: 'Rewritten', contradicts: 'ADR-002' }],
    ['the text of a superseded ADR', 'architect', 'ADR-002', { quote: 'Choose option 2', contradicts: 'ADR-004' }],
  ])('about %s does not block', async (_, role, history, written) => {
    const { api, script, calls } = await served();
    await api.spec();
    await api.post(`/projects/${SLUG}/finish`, { tasks: ['T-001'] });
    script.architectRefinement = (call) =>
      patch('architect', { adrs: [{ ...documentIn(call).adrs[1], title: 'Rewritten', decision: 'Use Postgres.' }] });
    script[`${role}Judge`] = () => verdict(95, finding(role === 'planner' ? 'tasks' : 'architecture', written));
    const run = await refined(api, 'Use Postgres');

    expect(gatesOf(run, role)).toMatchObject([{ passed: true, findings: [{ blocking: false }] }]);
    expect(calls(`${role}Judge`).at(-1).user).toContain(`are history, and are not under review: ${history}`);
  });
});

test('a structural fault that shows only beside a later document is reported once, and blocks nothing', async () => {
  const analystOutline = (_, usual) => {
    const reply = usual();
    reply.json.notes[2].text = 'Must follow ADR-012 of the existing repository.';
    return reply;
  };
  const run = await (await served({ script: { analystOutline } })).api.spec();

  expect(run).toMatchObject({ status: 'done', warnings: [expect.stringMatching(/^Requirements: .*ADR-012/)] });
  expect(sectionOf(run.files['review.md'], 'Open Findings')).toContain('ADR-012');
});

test('a fault that its own gate reported is not reported again by later gates', async () => {
  const analystOutline = (_, usual) => {
    const reply = usual();
    reply.json.requirements[0].stories.push('US-009');
    return reply;
  };
  const run = await (await served({ script: { analystOutline } })).api.spec();
  expect(run.warnings).toEqual([expect.stringContaining('US-009')]);
});

describe('a revision', () => {
  const OLD_POINTS = [1, 2, 3].map((n) => `Point ${n} on scaling.`);
  const missing = (targets) => finding('architecture', { targets, missing: 'how 300 ms is met' });

  test.each([
    [[], [...OLD_POINTS, 'Cached.'], 'Consequence 1.'],
    [['NFR-001'], [...OLD_POINTS, 'Cached.'], 'Consequence 1.'],
    [['Performance and Scaling'], ['Cached.'], 'Consequence 1.'],
    [['ADR-002 Consequences'], OLD_POINTS, 'Cached.'],
  ])('answers a finding whose targets are %j', async (targets, points, consequence) => {
    const architectRevision = (call) =>
      patch('architect', {
        sections: [{ id: 'scaling', points: ['Cached.'] }],
        adrs: [{ ...documentIn(call).adrs[1], consequences: ['Cached.'] }],
      });
    const script = { architectJudge: inTurn(verdict(80, missing(targets))), architectRevision };
    const run = await (await served({ script })).api.spec();

    expect(passes(run, 'architect')).toEqual([false, true]);
    expect([pointsOf(run, 'scaling'), run.spec.adrs[1].consequences[0]]).toEqual([points, consequence]);
  });

  test('keeps a point that one call adds to a section while another rewrites it', async () => {
    const architectRevision = ({ user }) => {
      const points = user.endsWith('only these: scaling') ? ['Rewritten.'] : [...OLD_POINTS, 'Added.'];
      return patch('architect', { sections: [{ id: 'scaling', points }] });
    };
    const script = { architectJudge: inTurn(verdict(80, missing([]), missing(['scaling']))), architectRevision };
    expect(pointsOf(await (await served({ script })).api.spec(), 'scaling')).toEqual(['Rewritten.', 'Added.']);
  });

  const moved = (item, id) => ({ ...item, id });
  test.each([
    ['removes it and moves one', (_, second) => ({ remove: ['FR-002'], requirements: [moved(second, 'FR-003')] })],
    ['moves one', (_, second) => ({ requirements: [moved(second, 'FR-003')] })],
    ['writes both, one moved', (first, second) => ({ requirements: [first, moved(second, 'FR-003')] })],
    ['writes both as they were', (first, second) => ({ requirements: [first, second] })],
    ['writes only one', (first) => ({ requirements: [first] })],
    ['only removes it', () => ({ remove: ['FR-002'] })],
    [
      'removes it and moves both',
      (first, second) => ({ remove: ['FR-002'], requirements: [moved(first, 'FR-004'), moved(second, 'FR-003')] }),
    ],
    ['moves both', (first, second) => ({ requirements: [moved(first, 'FR-004'), moved(second, 'FR-003')] })],
  ])('loses neither holder of a duplicate ID when it %s', async (_, mend) => {
    const analystOutline = (_call, usual) => {
      const reply = usual();
      Object.assign(reply.json.requirements[1], { title: 'Login' });
      Object.assign(reply.json.requirements[2], { id: 'FR-002', title: 'Export' });
      return reply;
    };
    const analystRevision = (call) => patch('analyst', mend(...documentIn(call).requirements.slice(1, 3)));
    const run = await (await served({ script: { analystOutline, analystRevision } })).api.spec();

    expect(passes(run, 'analyst')).toEqual([false, true]);
    expect(run.spec.requirements.map(({ id, title }) => `${id} ${title}`).sort()).toEqual([
      'FR-001 Capability 1',
      'FR-002 Login',
      'FR-003 Export',
      'NFR-001 Capability 4',
    ]);
  });

  test.each([
    ['Title', 'Streaks'],
    ['FR-001', 'Habit Tracker'],
  ])('for a finding on %s leaves the title as %s', async (target, title) => {
    const script = {
      analystJudge: inTurn(verdict(80, finding('requirements', { targets: [target], missing: 'a clear name' }))),
      analystRevision: () => patch('analyst', { title: 'Streaks' }),
    };
    expect((await (await served({ script })).api.spec()).spec.title).toBe(title);
  });
});

describe('a refinement', () => {
  test('can rename the spec, and an empty title leaves it alone', async () => {
    const analystRefinement = inTurn(patch('analyst', { title: 'Streaks' }), patch('analyst', { title: '' }));
    const { api, calls } = await served({ script: { analystRefinement } });
    await api.spec();

    expect((await refined(api, 'Call it Streaks')).files['tasks.md']).toMatch(/^# Tasks: Streaks\n/);
    expect(calls('analystRefinement')[0].user).toContain('<title>\nHabit Tracker\n</title>');
    expect((await refined(api, 'No reminders')).spec.title).toBe('Streaks');
  });

  test('keeps both of two published ADRs that share an ID', async () => {
    const architectOutline = (_, usual) => {
      const reply = usual();
      reply.json.adrs.push({ ...reply.json.adrs[2], title: 'Choose a queue' });
      return reply;
    };
    const { api } = await served({ script: { architectOutline, architectRevision: () => patch('architect') } });
    const run = await api.answer((await api.spec()).id, 'refine', 'No reminders');

    expect(run.status).toBe('needs_review');
    expect(run.spec.adrs.map(({ title }) => title).slice(2)).toEqual(['Choose option 3', 'Choose a queue']);
  });
});
