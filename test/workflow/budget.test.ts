import { describe, expect, test } from 'vitest';
import { focusOf } from '../support/research-cast.ts';
import { eventually, gate, sectionOf, served, TOPIC, world } from '../support/world.ts';

describe('the cost cap', () => {
  test.each([0.15, 0.3, 0.5])('of $%d holds for a Deep run, which still delivers, as partial', async (maxUsd) => {
    const { api } = await served();
    const run = await api.research({ depth: 'deep', strategy: 'direct', maxUsd });

    expect(run.costUsd).toBeLessThanOrEqual(maxUsd);
    expect(run.status).toBe('partial');
    expect(sectionOf(run.report, 'Limits of This Report')).toContain(`reached its cost cap of $${maxUsd.toFixed(2)}`);
  });

  test('keeps the budget for writing and checking when research would spend it all', async () => {
    const { api, calls } = await served();
    const run = await api.research({ depth: 'deep', maxUsd: 0.8 });
    expect(calls('search').length).toBeLessThan(24);
    expect(run.status).toBe('partial');
    expect(run.ledger.claims.length).toBeGreaterThan(10);
    expect(run.ledger.claims.filter(({ quoted, verdict }) => quoted || verdict !== 'supported')).toEqual([]);
  });

  test('makes a call wait, and not fail, while only reservations are in its way', async () => {
    const run = await (await served()).api.research({ maxUsd: 0.5 });
    expect(run).toMatchObject({ status: 'done', warnings: [] });
  });

  test('a higher cap on resume finishes the run', async () => {
    const { api } = await served();
    const capped = await api.research({ depth: 'deep', maxUsd: 0.3 });
    expect(await api.resume(capped.id, { maxUsd: 3 })).toMatchObject({ status: 'done', attempt: 2, warnings: [] });
  });

  test('the daily cap holds across runs that race', async () => {
    const { api } = await served({ env: { LEGWORK_DAILY_USD: '0.6' } });
    const runs = await Promise.all([1, 2, 3, 4, 5].map((number) => api.research({ prompt: `${TOPIC} ${number}` })));
    expect(runs.reduce((sum, { costUsd }) => sum + costUsd, 0)).toBeLessThanOrEqual(0.6);
    expect(JSON.stringify(runs.map(({ warnings, error }) => [warnings, error]))).toContain('daily cost cap of $0.60');
  });
});

describe('cancel and resume', () => {
  const bodies = (calls) => calls.map(({ body }) => JSON.stringify(body));

  test('after cancel no new model call starts, and a resume pays for nothing twice', async () => {
    const held = gate();
    const { api, claude, calls } = await served({ script: { search: () => held.opened } });
    const id = await api.start();
    await eventually(() => expect(calls('search')).toHaveLength(6));

    expect(await (await api.post(`/runs/${id}/cancel`)).json()).toMatchObject({ status: 'cancelled' });
    expect((await api.post(`/runs/${id}/resume`)).status).toBe(409);
    const started = claude.calls.length;
    held.open();
    const cancelled = await api.ended(id);
    expect(cancelled.status).toBe('cancelled');
    expect(claude.calls).toHaveLength(started);
    expect(cancelled.events.filter(({ action }) => action === 'charge')).toEqual([]);

    expect((await api.resume(id)).status).toBe('done');
    expect(new Set(bodies(claude.calls)).size).toBe(claude.calls.length);
    expect([(await api.post(`/runs/${id}/cancel`)).status, (await api.post(`/runs/${id}/resume`)).status]).toEqual([
      409, 409,
    ]);
  });

  test('resuming a partial run researches only the missing angle', async () => {
    const { api, calls, script, web } = await served({
      script: { search: (call) => (focusOf(call).startsWith('Angle 3') ? { status: 413 } : undefined) },
    });
    const partial = await api.research();
    expect([partial.status, calls('writer').length]).toEqual(['partial', 4]);

    script.search = undefined;
    expect((await api.resume(partial.id)).status).toBe('done');
    expect([calls('scout').length, calls('planner').length, calls('writer').length, web.fetched().length]).toEqual([
      2, 1, 6, 12,
    ]);
  });

  test('a run killed before synthesis is charged for its lost calls in full, and resumes from its finished steps', async () => {
    const made = await world({ script: { checker: () => gate().opened, summary: () => gate().opened } });
    const { child, finished } = made.spawn(['research', TOPIC]);
    await eventually(() => expect([made.calls('checker').length, made.calls('summary').length]).toEqual([6, 1]));
    child.kill('SIGKILL');
    await finished;

    const api = await made.serve();
    const [{ id }] = (await api.get('/runs')).runs;
    const killed = await api.ended(id);
    expect(killed).toMatchObject({ status: 'failed', error: { name: 'Interrupted' } });
    const charges = killed.events.filter(({ action }) => action === 'charge');
    expect(charges.length).toBeGreaterThanOrEqual(7);
    expect(Math.min(...charges.map(({ costUsd }) => costUsd))).toBeGreaterThan(0.03);

    Object.assign(made.script, { checker: undefined, summary: undefined });
    expect((await api.resume(id)).status).toBe('done');
    expect([made.calls('search').length, made.calls('writer').length]).toEqual([6, 6]);
  });
});
