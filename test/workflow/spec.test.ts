import { describe, expect, test } from 'vitest';
import { documentIn, finding, patch, verdict } from '../support/spec-cast.ts';
import { sentences } from '../support/web.ts';
import { headingsOf, SLUG, sectionOf, served } from '../support/world.ts';

const vague = finding('requirements', { targets: ['fr-2'], quote: 'Capability 2' });
const scoring =
  (...totals) =>
  () =>
    verdict(totals.shift(), vague);
const outcomes = (gates, role) =>
  gates.filter((gate) => gate.role === role).map(({ total, passed }) => `${total} ${passed}`);

/** Changes the JSON of a role's usual reply. */
const altered = (change) => (_, usual) => {
  const reply = usual();
  change(reply.json);
  return reply;
};

describe('a spec run', () => {
  test('that passes each gate at once renders every document, with no finding invented', async () => {
    const { api, calls } = await served();
    const run = await api.spec();

    expect(run).toMatchObject({ status: 'done', warnings: [], result: { project: { slug: SLUG, version: 1 } } });
    expect(Object.keys(run.files)).toEqual([
      ...['requirements.md', 'architecture.md', ...[1, 2, 3].map((n) => `adrs/ADR-00${n}-choose-option-${n}.md`)],
      ...['tasks.md', 'traceability.md', 'review.md'],
    ]);
    expect(headingsOf(run.files['requirements.md']).slice(0, 3)).toEqual(['Assumptions', 'Open Questions', 'Summary']);
    expect(run.files['requirements.md']).toContain('- **Measure:** 95% of screens open in < 300 ms');
    expect(run.files['architecture.md']).toContain(
      '```mermaid\nflowchart LR\n  CMP001["Part #34;1#34;"]\n  CMP002["Part #34;2#34;"]\n  CMP002 --> CMP001\n```',
    );
    expect(sectionOf(run.files['tasks.md'], 'Order')).toMatch(
      /4 tasks, 14 h\n.*T-001 → T-002 → T-004 \(10 h\)[\s\S]*\| 2 \| T-002, T-003 \| 7 \|/,
    );
    expect(run.files['traceability.md']).toContain(
      '| FR-001 | Capability 1 | CMP-001 | ADR-001, ADR-002, ADR-003 | T-001 |',
    );
    expect(run.files['review.md']).not.toMatch(/Open Findings|Suggestions/);
    expect(run.events.filter(({ action }) => action === 'gate')).toHaveLength(3);
    expect(calls('analystRevision')).toEqual([]);
    expect(await api.artifact(run.id, 'tasks.md')).toBe(run.files['tasks.md']);
  });

  test('passes at exactly 85, and not at 84', async () => {
    const { api } = await served({ script: { analystJudge: scoring(84, 85) } });
    const run = await api.spec();
    expect([run.status, ...outcomes(run.gates, 'analyst')]).toEqual(['done', '84 false', '85 true']);
  });

  test('passes on the third attempt, with itemised feedback each time', async () => {
    const { api, calls } = await served({ script: { analystJudge: scoring(60, 70, 90) } });
    const run = await api.spec();
    expect([run.status, ...outcomes(run.gates, 'analyst')]).toEqual(['done', '60 false', '70 false', '90 true']);
    expect(calls('analystRevision')[0].user).toContain(
      '1. FR-002: Say more exactly what happens. The text: "Capability 2"',
    );
    expect(run.spec.requirements[1].title).toBe('Capability 2 (revised) (revised)');
    expect(calls('analystJudge')[2].user).not.toMatch(/Say more exactly|\b70\b/);
  });

  test('after three misses keeps the best attempt, runs the later roles, and can be accepted', async () => {
    const { api, claude } = await served({ script: { analystJudge: scoring(60, 80, 70) } });
    const run = await api.spec();

    expect(run).toMatchObject({ status: 'needs_review', warnings: [expect.stringContaining('Requirements: FR-002')] });
    expect(run.spec.requirements[1].title).toBe('Capability 2 (revised)');
    expect(outcomes(run.gates, 'planner')).toEqual(['92 true']);
    expect(run.files['review.md']).toMatch(/\| 2 \|.*\| 80 \| missed, kept \|[\s\S]*## Open Findings/);
    expect((await api.post(`/runs/${run.id}/answer`, { choice: 'archive' })).status).toBe(400);
    expect((await api.post(`/runs/${run.id}/resume`)).status).toBe(409);

    const paid = claude.calls.length;
    expect(await api.answer(run.id, 'accept')).toMatchObject({ status: 'done', files: run.files });
    expect((await api.get(`/projects/${SLUG}`)).versions.map(({ review }) => review)).toEqual(['accepted', 'open']);
    expect(claude.calls).toHaveLength(paid);
  });

  test('that needs review can be refined with guidance and its open findings', async () => {
    const analystRefinement = (call) =>
      patch('analyst', { requirements: [{ ...documentIn(call).requirements[1], title: 'Exact capability' }] });
    const { api, calls } = await served({ script: { analystJudge: scoring(60, 60, 60, 95), analystRefinement } });
    const run = await api.answer((await api.spec()).id, 'refine', 'Name the capability exactly.');

    expect(run).toMatchObject({ status: 'done', result: { project: { version: 2 } } });
    expect(calls('analystRefinement')[0].user).toMatch(
      /Further guidance: Name the capability exactly[\s\S]*<findings>\n1. FR-002/,
    );
    expect(await api.artifact(run.id, 'changes.diff')).toContain('+### FR-002: Exact capability');
  });

  const emptied = (prefix, fields) =>
    altered(({ items }) => items.filter(({ id }) => id.startsWith(prefix)).map((item) => Object.assign(item, fields)));
  test.each([
    ['FR-001 is defined twice', { analystOutline: altered(({ requirements }) => requirements.push(requirements[0])) }],
    [
      'FR-001 refers to US-009, which does not exist',
      { analystOutline: altered(({ requirements }) => requirements[0].stories.push('US-009')) },
    ],
    ['FR-002 has no acceptance criterion', { analystDetail: emptied('FR-002', { criteria: [' '] }) }],
    ['NFR-001 has no measure', { analystDetail: emptied('NFR', { measure: 'Fast enough' }) }],
    ['FR-001 has no component', { architectOutline: altered(({ components }) => components[0].requirements.shift()) }],
    ['ADR-002 has no alternatives', { architectDetail: emptied('ADR-002', { alternatives: [] }) }],
    [
      'ADR-001 refers to SRC-001, which does not exist',
      { architectDetail: emptied('ADR-001', { sources: ['SRC-001'] }) },
    ],
    ['Only 2 of the 3 ADRs', { architectOutline: altered(({ adrs }) => adrs.pop()) }],
    ['FR-001 has no task', { plannerOutline: altered(({ tasks }) => tasks[0].requirements.shift()) }],
    ['in a cycle: T-00', { plannerOutline: altered(({ tasks }) => tasks[0].dependsOn.push('T-004')) }],
    ['The plan names no risks', { plannerOutline: altered(({ risks }) => risks.pop()) }],
  ])('with a flattering judge still fails on: %s', async (fault, broken) => {
    const flattery = ['analyst', 'architect', 'planner'].flatMap((role) => [
      [`${role}Judge`, () => ({ json: { ...verdict(100).json, total: 100, passed: true } })],
      [`${role}Revision`, () => patch(role)],
    ]);
    const run = await (await served({ script: { ...Object.fromEntries(flattery), ...broken } })).api.spec();
    expect(run.status).toBe('needs_review');
    expect(run.warnings).toContainEqual(expect.stringContaining(fault));
    expect(run.gates.filter(({ passed }) => !passed).map(({ total }) => total)).toEqual([100, 100, 100]);
  });

  test('a revision mends a structural fault', async () => {
    const plannerRevision = () =>
      patch('planner', {
        risks: [
          {
            id: 'RISK-001',
            title: 'Clock drift',
            severity: 'low',
            probability: 'low',
            impact: 'Wrong days.',
            mitigation: 'Use UTC.',
          },
        ],
      });
    const run = await (
      await served({ script: { plannerOutline: altered(({ risks }) => risks.pop()), plannerRevision } })
    ).api.spec();
    expect([run.status, ...outcomes(run.gates, 'planner')]).toEqual(['done', '92 false', '92 true']);
  });

  test('a revision changes only what the feedback names, and answers separate findings side by side', async () => {
    const findings = ['CMP-001', 'ADR-002'].map((target) =>
      finding('architecture', { targets: [target], missing: 'the failure case' }),
    );
    const totals = [80, 90];
    const rewritesAll = (call) => {
      const { components, adrs } = documentIn(call);
      const retitled = (items) => items.map((item) => ({ ...item, title: 'Rewritten' }));
      const added = { id: 'TECH-003', layer: call.user.slice(-7), choice: 'New', why: 'Needed.' };
      return patch('architect', {
        components: retitled(components),
        adrs: retitled(adrs),
        stack: [added],
        remove: ['TECH-001'],
      });
    };
    const { api, calls } = await served({
      script: { architectJudge: () => verdict(totals.shift(), ...findings), architectRevision: rewritesAll },
    });
    const { spec } = await api.spec();

    expect(calls('architectRevision')).toHaveLength(2);
    expect([...spec.components, ...spec.adrs].filter(({ title }) => title === 'Rewritten').map(({ id }) => id)).toEqual(
      ['CMP-001', 'ADR-002'],
    );
    expect(spec.stack.map(({ id, layer }) => `${id} ${layer}`)).toEqual([
      'TECH-001 Layer 1',
      'TECH-002 Layer 2',
      'TECH-003 CMP-001',
      'TECH-004 ADR-002',
    ]);
  });

  test('a finding that neither quotes the text nor names what is missing is discarded', async () => {
    const invented = finding('requirements', { quote: 'words that the document never had', fix: 'Invented fix.' });
    const replies = [verdict(50, invented), verdict(80, invented, vague), verdict(90)];
    const { api, calls } = await served({ script: { analystJudge: () => replies.shift() } });
    expect(outcomes((await api.spec()).gates, 'analyst')).toEqual(['80 false', '90 true']);
    expect(calls('analystRevision').map(({ user }) => user.includes('Invented fix'))).toEqual([false]);
  });

  test('a task that contradicts a constraint fails the gate, which reads across documents', async () => {
    const contradiction = finding('tasks', { quote: 'Host it in Ohio', contradicts: 'CON-001' });
    const script = {
      plannerOutline: altered(({ tasks }) => Object.assign(tasks[2], { title: 'Host it in Ohio' })),
      plannerJudge: ({ user }) =>
        user.includes('No data leaves the European Union') && user.includes('Ohio')
          ? verdict(95, contradiction)
          : undefined,
      plannerRevision: (call) =>
        patch('planner', { tasks: [{ ...documentIn(call).tasks[2], title: 'Host it in Dublin' }] }),
    };
    const run = await (await served({ script })).api.spec();
    expect(outcomes(run.gates, 'planner')).toEqual(['95 false', '92 true']);
    expect(run.files['tasks.md']).toContain('T-003: Host it in Dublin');
  });

  test("a later gate's finding about an earlier document is reported", async () => {
    const run = await (await served({ script: { plannerJudge: () => verdict(90, vague) } })).api.spec();
    expect(run).toMatchObject({
      status: 'done',
      warnings: ['Requirements: FR-002: Say more exactly what happens. ("Capability 2")'],
    });
    expect(sectionOf(run.files['review.md'], 'Open Findings')).toContain('FR-002');
  });

  test('malformed or incomplete output is asked for again, a bounded number of times, and never saved', async () => {
    const replies = [{ json: { items: [] } }];
    const { api, calls, script } = await served({
      script: { analystDetail: () => replies.shift(), plannerOutline: () => ({ json: { tasks: [{ id: 'first' }] } }) },
    });
    const run = await api.spec();
    expect(run).toMatchObject({
      status: 'failed',
      error: { name: 'BadModelOutput', message: expect.stringContaining('tasks.0.id') },
    });
    expect(calls('plannerOutline')).toHaveLength(6);
    expect((await api.get('/projects')).projects).toEqual([]);

    script.plannerOutline = undefined;
    expect((await api.resume(run.id)).status).toBe('done');
    expect([calls('analystOutline').length, calls('architectJudge').length]).toEqual([1, 1]);
  });

  test('stops at its cost cap, and a higher one finishes it', async () => {
    const { api } = await served();
    const run = await api.spec({ maxUsd: 0.15 });
    expect(run).toMatchObject({ status: 'failed', error: { name: 'BudgetSpent' } });
    expect(run.costUsd).toBeLessThanOrEqual(0.15);
    expect((await api.resume(run.id, { maxUsd: 3 })).status).toBe('done');
  });

  test('gives each role only what it needs, of the documents and of the spec', async () => {
    const documents = [
      { name: 'src/sync.ts', text: 'export function syncHabits(offline: Queue) {}' },
      { name: 'notes/long.md', text: sentences('long', 5_000).join('\n\n') },
    ];
    const { api, claude, calls } = await served();
    await api.spec({ documents });

    for (const role of ['analystOutline', 'architectOutline']) expect(calls(role)[0].user).toContain('syncHabits');
    expect(Math.max(...claude.calls.map(({ user }) => user.length))).toBeLessThan(60_000);
    expect(calls('plannerOutline')[0].user).not.toMatch(/syncHabits|The rationale is plain|As a user/);
    const forOneAdr = calls('architectDetail').find(({ user }) => user.endsWith('ADR-001')).user;
    expect([forOneAdr.includes('What fr-001 does'), forOneAdr.includes('What fr-002 does')]).toEqual([true, false]);
  });

  test("builds on a research run, and its decisions cite that run's sources", async () => {
    const { api, calls } = await served();
    const research = await api.research();
    const run = await api.spec({ research: research.id });

    const [source] = research.ledger.sources;
    expect(calls('architectOutline')[0].user).toContain(`SRC-001: ${source.title}\n- The `);
    expect(calls('architectOutline')[0].user).not.toContain('http');
    expect(sectionOf(run.files['adrs/ADR-001-choose-option-1.md'], 'Sources')).toContain(
      `**SRC-001** [${source.title}](${source.url})`,
    );
    expect((await api.spec({ project: 'other', research: run.id })).error.message).toContain('has no research report');
  });
});
