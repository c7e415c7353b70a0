import { describe, expect, test } from 'vitest';
import { searchBlocks } from '../support/anthropic-server.ts';
import { focusOf, headingOf, tagsIn } from '../support/research-cast.ts';
import { eventually, gate, headingsOf, sectionOf, served } from '../support/world.ts';

describe('a research run', () => {
  test('scouts, plans, researches and delivers one cited report', async () => {
    const { api, web, calls } = await served();
    const run = await api.research();

    expect(run).toMatchObject({ status: 'done', warnings: [] });
    expect(headingsOf(run.report)).toEqual([
      'Executive Summary',
      ...['Background', 'How It Works', 'Current State', 'Strengths and Limitations', 'Open Questions', 'Outlook'],
      ...['Overall Assessment', 'Next Steps', 'Sources'],
    ]);
    expect(run.report).toMatch(
      /^# Research Report\n\*Generated: \d{4}-\d\d-\d\d · Sodium-ion .* · global · Moderate · Understand\*\n/,
    );
    expect(sectionOf(run.report, 'Background')).toMatch(/^\*Confidence: (High|Medium) \(\d+\)\*\n\nThe .* \[\d+\]\./);
    expect(sectionOf(run.report, 'Sources')).toMatch(
      /^- \[1\] \[Sodium-ion storage report .*\]\(http:.*\) — \S+ \[(Primary|Secondary)\]$/m,
    );

    expect([calls('scout').length, calls('search').length, calls('gaps').length]).toEqual([2, 6, 0]);
    expect(tagsIn(calls('planner')[0].user, 'scout')).toHaveLength(2);
    expect(web.fetched()).toHaveLength(12);
    expect(run.events.filter(({ agent, action }) => agent.startsWith('scout') && action === 'fetch')).toEqual([]);
    expect(await api.artifact(run.id, 'notes/specialist-2.md')).toContain('## How It Works');
  });

  test('audits every model call with its tokens, cost, and full input and output', async () => {
    const { api, claude } = await served();
    const run = await api.research();

    const paid = run.events.filter(({ hold }) => hold);
    expect(paid).toHaveLength(claude.calls.length);
    const writing = paid.find(({ summary }) => summary === 'Write "Background"');
    expect(writing.costUsd).toBeCloseTo((writing.tokens.input * 2 + writing.tokens.output * 10) / 1e6, 6);
    const { request, reply } = JSON.parse(await api.artifact(run.id, writing.detail.artifact));
    expect(request.messages[0].content).toContain('Write the section: Background');
    expect(reply.stop_reason).toBe('end_turn');

    const cost = await api.get(`/runs/${run.id}/cost`);
    expect(cost.usd).toBe(run.costUsd);
    expect(cost.byModel.map(({ name }) => name).sort()).toEqual(['claude-haiku-5-5', 'claude-sonnet-5-6']);
    expect(cost.byAgent.find(({ name }) => name === 'scout 1').usd).toBeGreaterThan(0.01);
  });

  test('Direct dive sends no scouts, and several goals merge in their fixed order', async () => {
    const { api, calls } = await served();
    const run = await api.research({ strategy: 'direct', goals: ['Decide', 'compare', 'find a supplier'] });

    expect(calls('scout')).toEqual([]);
    const standard = tagsIn(calls('planner')[0].user, 'standard_headings')[0].text.split('\n');
    expect([standard[0], standard.at(-1), standard.filter((heading) => heading === 'Costs').length]).toEqual([
      'The Options',
      'Alternatives',
      1,
    ]);
    expect(calls('planner')[0].user).toContain('find a supplier');
    expect(headingsOf(run.report).at(-3)).toBe('Recommendation');
  });

  test('fewer than two angles from the scouts falls back to Direct dive', async () => {
    const overlapping = { json: { angles: ['One', 'Two'].map((focus) => ({ focus, headings: ['background'] })) } };
    const { api, calls } = await served({
      script: { planner: ({ user }) => (user.includes('<scout>') ? overlapping : undefined) },
    });
    const run = await api.research();

    expect(calls('planner').map(({ user }) => user.includes('<scout>'))).toEqual([true, false]);
    expect(run).toMatchObject({ status: 'done', warnings: [expect.stringContaining('fell back to Direct dive')] });
  });

  test('Deep searches once more for the gaps, and reads all of the top pages', async () => {
    const { api, web, calls } = await served();
    await api.research({ depth: 'deep' });
    expect([calls('scout').length, calls('gaps').length, calls('search').length]).toEqual([3, 4, 4 * (4 + 2)]);
    expect(web.fetched()).toHaveLength(4 * 6 * 5);
  });

  test('Deep stops when another round finds nothing new', async () => {
    const { api, web, calls, script } = await served();
    script.search = () => ({ content: searchBlocks('q', web.hitsFor('always the same')) });
    const run = await api.research({ depth: 'deep' });

    expect(run.status).toBe('done');
    expect(calls('gaps')).toHaveLength(4);
    expect(new Set(web.fetched()).size).toBe(5);
    expect(web.fetched().length).toBeLessThanOrEqual(4 * 5);
  });

  test.each([1, 2])('runs %i specialists at once when that is the setting', async (limit) => {
    const held = gate();
    const { api, calls } = await served({
      env: { LEGWORK_CONCURRENCY: String(limit) },
      script: { writer: () => held.opened },
    });
    const id = await api.start();
    await eventually(() => expect(calls('writer')).toHaveLength(2 * limit));
    expect(calls('search')).toHaveLength(2 * limit);
    held.open();
    expect((await api.ended(id)).status).toBe('done');
  });

  test('a specialist that fails is a named gap, and the others keep their work', async () => {
    const refusal = { content: [], stopReason: 'refusal', stopDetails: { type: 'refusal', category: 'bio' } };
    const { api } = await served({
      script: { writer: (call) => (focusOf(call).startsWith('Angle 2') ? refusal : undefined) },
    });
    const run = await api.research();

    expect(run.status).toBe('partial');
    expect(headingsOf(run.report)).toEqual(expect.arrayContaining(['Background', 'Current State']));
    expect(headingsOf(run.report)).not.toContain('How It Works');
    expect(sectionOf(run.report, 'Limits of This Report')).toMatch(
      /The angle "Angle 2.*could not be researched: The model declined the request \(bio\)/,
    );
  });

  test('one refused section or closing part costs only itself, and a failed resume keeps the report', async () => {
    const refusal = { content: [], stopReason: 'refusal' };
    const { api, script } = await served({
      script: { writer: (call) => (headingOf(call) === 'Background' ? refusal : undefined), nextSteps: () => refusal },
    });
    const run = await api.research();
    expect(run).toMatchObject({
      status: 'partial',
      warnings: [expect.stringContaining('"Background" could not be written'), expect.stringContaining('next steps')],
    });
    expect(headingsOf(run.report)).toEqual(expect.arrayContaining(['Strengths and Limitations', 'Next Steps']));

    script.writer = async () => void (await api.post(`/runs/${run.id}/cancel`));
    expect(await api.resume(run.id)).toMatchObject({ status: 'cancelled', report: run.report });
  });

  test('a resume searches again where search had found nothing', async () => {
    const { api, script } = await served({ script: { search: () => ({ content: searchBlocks('q', []) }) } });
    const { id } = await api.research();
    script.search = undefined;
    expect((await api.resume(id)).status).toBe('done');
  });

  test('a scout that fails is a warning', async () => {
    const { api } = await served({
      script: { scout: ({ user }) => (user.includes('trouble') ? { status: 413 } : undefined) },
    });
    expect(await api.research()).toMatchObject({
      status: 'done',
      warnings: [expect.stringContaining('Scout 2 failed')],
    });
  });

  test.each([
    ['search finds nothing', { search: () => ({ content: searchBlocks('q', []) }) }],
    ['no passage is relevant', { writer: () => 'GAP: Nothing on this was found.' }],
  ])('when %s, the run fails, says so and writes no report', async (_, script) => {
    const { api, calls } = await served({ script });
    const run = await api.research();

    expect(run).toMatchObject({
      status: 'failed',
      error: { name: 'NoEvidence', message: expect.stringContaining('No relevant evidence') },
    });
    expect((await api.request(`/runs/${run.id}/artifacts/report.md`)).status).toBe(404);
    expect(calls('summary')).toEqual([]);
  });

  test('what a specialist could not find is listed under the limits', async () => {
    const script = {
      writer: (call, usual) =>
        headingOf(call) === 'Outlook' ? `${usual()}\nGAP: No forecast of prices was found.` : undefined,
    };
    const run = await (await served({ script })).api.research();
    expect(run.status).toBe('done');
    expect(sectionOf(run.report, 'Limits of This Report')).toContain('- Outlook: No forecast of prices was found.');
  });

  test('"No citations needed" drops citations, confidence and sources, and still checks', async () => {
    const { api, calls } = await served();
    const run = await api.research({ sources: 'none' });
    expect(run.report).not.toMatch(/\[\d+\]|Confidence|## Sources/);
    expect(calls('checker').length).toBeGreaterThan(6);
    expect(run.ledger.claims.every(({ passages }) => passages.length > 0)).toBe(true);
  });

  test('each role takes its model from the settings, at its own price', async () => {
    const env = {
      LEGWORK_MODEL_WRITER: 'claude-opus-5-6:high',
      LEGWORK_PRICES: '{"claude-opus-5-6": {"input": 0, "output": 0}}',
    };
    const { api, calls } = await served({ env });
    const run = await api.research();
    expect(calls('writer')[0].body).toMatchObject({ model: 'claude-opus-5-6', output_config: { effort: 'high' } });
    expect((await api.get(`/runs/${run.id}/cost`)).byModel).toContainEqual(
      expect.objectContaining({ name: 'claude-opus-5-6', calls: 6, usd: 0 }),
    );
  });
});
