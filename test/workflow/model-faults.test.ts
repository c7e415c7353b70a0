import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ANTHROPIC_KEY, searchBlocks } from '../support/anthropic-server.ts';
import { served } from '../support/world.ts';

function first(...replies) {
  return () => replies.shift();
}

const text = (words, stopReason) => ({ content: [{ type: 'text', text: words }], stopReason });

describe('a model call that goes wrong', () => {
  test.each([
    ['a rate limit', { status: 429, headers: { 'retry-after': '0' } }, 0],
    ['overload', { status: 529 }, 0],
    ['overload in mid-stream', { ...text('{"an'), breakWith: 'overloaded_error' }, 0.03],
    ['a cut connection', { ...text('{"an'), breakWith: 'cut' }, 0.03],
    ['malformed JSON', text('{"angles": 3}'), 0.001],
    ['schema_enforcement_failed', text('{"angles": []}', 'schema_enforcement_failed'), 0.001],
    ['tool_use', text('{"angles": []}', 'tool_use'), 0.001],
    ['an unknown stop reason', text('{"angles": []}', 'something_new'), 0.001],
  ])('is retried after %s, and charged for what it may have cost', async (_, failure, leastUsd) => {
    const { api, calls } = await served({ script: { planner: first(failure) } });
    const run = await api.research();

    expect(run.status).toBe('done');
    expect(calls('planner')).toHaveLength(2);
    const { costUsd } = run.events.find(({ outcome }) => outcome === 'failed');
    if (leastUsd === 0) expect(costUsd).toBe(0);
    else expect(costUsd).toBeGreaterThan(leastUsd);
  });

  test('malformed output is asked for again with its fault, and a resumed run finds the repaired reply', async () => {
    const analystOutline = ({ user }) => (user.includes('title: ') ? undefined : { json: { title: 3 } });
    const analystDetail = () => ({ content: [], stopReason: 'refusal' });
    const { api, calls, script } = await served({ script: { analystOutline, analystDetail } });
    const { id, error } = await api.spec();
    expect(error.name).toBe('Refused');

    script.analystDetail = undefined;
    expect((await api.resume(id)).status).toBe('done');
    const [asked, askedAgain, ...more] = calls('analystOutline').map(({ user }) => user);
    expect(askedAgain).toMatch(/<fault>\nThe reply was malformed. title: /);
    expect([askedAgain.endsWith(asked), more]).toEqual([true, []]);
  });

  test('a reference to the wrong kind of item is left out, and costs no second call', async () => {
    const architectOutline = (_, usual) => {
      const reply = usual();
      reply.json.adrs[0].requirements.push('CON-001');
      reply.json.components[0].dependsOn.push('tech-1');
      return reply;
    };
    const { api, calls } = await served({ script: { architectOutline } });
    const { status, spec } = await api.spec();

    expect([status, spec.adrs[0].requirements, spec.components[0].dependsOn]).toEqual(['done', ['FR-001'], []]);
    expect(calls('architectOutline')).toHaveLength(1);
  });

  test('max_tokens is retried with twice the room', async () => {
    const { api, calls } = await served({ script: { planner: first(text('{"angles": [{"fo', 'max_tokens')) } });
    expect((await api.research()).status).toBe('done');
    expect(calls('planner').map(({ body }) => body.max_tokens)).toEqual([3_000, 6_000]);
    expect(calls('planner')[1].user).toBe(calls('planner')[0].user);
  });

  test('pause_turn is continued with the turn so far, untouched', async () => {
    const { api, web, calls, script } = await served();
    const paused = { content: searchBlocks('q', web.hitsFor('q')), stopReason: 'pause_turn' };
    script.scout = ({ body }) => (body.messages.length === 1 ? paused : 'Notes after the pause.');
    expect((await api.research()).status).toBe('done');

    expect(
      calls('scout')
        .at(-1)
        .body.messages[1].content.map(({ type }) => type),
    ).toEqual(['thinking', 'server_tool_use', 'web_search_tool_result']);
    expect(calls('planner')[0].user).toContain('Notes after the pause.');
  });

  test('a long retry-after is left to the state machine, which retries the step', async () => {
    const { api } = await served({ script: { planner: first({ status: 429, headers: { 'retry-after': '600' } }) } });
    const run = await api.research();
    const steps = run.events.filter(({ agent, action }) => agent === 'planner' && action === 'step');
    expect([run.status, ...steps.map(({ outcome }) => outcome)]).toEqual(['done', 'failed', 'ok']);
  });

  test('a search that is rate limited inside a 200 is retried', async () => {
    const { api, calls } = await served({
      script: { search: first({ content: searchBlocks('q', 'too_many_requests') }) },
    });
    expect((await api.research()).status).toBe('done');
    expect(calls('search')).toHaveLength(7);
  });

  test.each([
    ['a spend limit', { status: 429, errorCode: 'enforced_spend_limit_reached' }, 'BadSetup', 'spend or billing limit'],
    ['a refusal', { content: [], stopReason: 'refusal' }, 'Refused', 'declined'],
    ['a full context window', text('{', 'model_context_window_exceeded'), 'Refused', 'context window'],
  ])('fails the run at once after %s', async (_, failure, name, cause) => {
    const { api, calls } = await served({ script: { planner: () => failure } });
    const run = await api.research();
    expect(run).toMatchObject({ status: 'failed', error: { name, message: expect.stringContaining(cause) } });
    expect(calls('planner')).toHaveLength(1);
  });

  test('a key that the vendor quotes in its error reaches no record, event or log', async () => {
    const key = `${ANTHROPIC_KEY}-wrong`;
    const { api, home } = await served({ env: { ANTHROPIC_API_KEY: key } });
    const run = await api.research();

    expect(run.error).toEqual({
      name: 'BadSetup',
      message: expect.stringMatching(/Check ANTHROPIC_API_KEY.*\[secret\]/),
    });
    const details = await Promise.all(
      run.events.filter(({ detail }) => detail).map(({ detail }) => api.artifact(run.id, detail.artifact)),
    );
    const log = readFileSync(join(home, '.runtime', 'logs', `${run.createdAt.slice(0, 10)}.jsonl`), 'utf8');
    expect(log).toContain('Check ANTHROPIC_API_KEY');
    expect(JSON.stringify([run, details, log])).not.toContain(key);
  });
});
