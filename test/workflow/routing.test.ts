import { describe, expect, test } from 'vitest';
import { eventually, IDEA, SLUG, served, TOPIC, world } from '../support/world.ts';

const BOTH = 'Research sodium-ion storage and build a dashboard for it';
const UNCLEAR = 'Comprehensive the storage';
const ask = (api, prompt) => api.research({ workflow: undefined, prompt });

describe('plain words', () => {
  test('go by the rules where those are confident, with no model call, and an explicit choice wins', async () => {
    const { api, calls } = await served();
    expect(await ask(api, 'Is sodium-ion storage cheaper than LFP?')).toMatchObject({
      workflow: 'research',
      status: 'done',
    });
    expect(await ask(api, 'build a research tool')).toMatchObject({ workflow: 'spec', status: 'done' });
    expect(await api.research({ prompt: IDEA })).toMatchObject({ workflow: 'research' });
    expect(calls('router')).toEqual([]);
  });

  test('go to the smallest model where the rules are unsure', async () => {
    const { api, calls } = await served({ script: { router: () => ({ json: { wants: 'Spec' } }) } });
    expect(await ask(api, UNCLEAR)).toMatchObject({ workflow: 'spec', status: 'done' });
    expect(calls('router').map(({ body }) => body.model)).toEqual(['claude-haiku-5-5']);
  });

  test.each([
    ['there is no model', { model: false }],
    ['the model is unsure', {}],
    ['the model fails', { script: { router: () => ({ status: 401 }) } }],
  ])('are put to the user when %s', async (_, options) => {
    expect(await ask((await served(options)).api, UNCLEAR)).toMatchObject({ workflow: 'ask', status: 'needs_input' });
  });

  test('that ask for both are put to the user, and "both" builds the spec on the research', async () => {
    const { api, calls } = await served();
    const asked = await ask(api, BOTH);
    expect([asked.costUsd, ...asked.question.choices.map(({ id }) => id)]).toEqual([0, 'research', 'spec', 'both']);

    const research = await api.answer(asked.id, 'both');
    expect(research).toMatchObject({ workflow: 'research', status: 'done' });
    const spec = await api.ended(research.result.nextRun);
    expect(spec.files['architecture.md']).toContain(research.ledger.sources[0].url);
    expect(calls('router')).toEqual([]);
  });

  test('keep the guidance that comes with the answer, for the research and for the spec', async () => {
    const { api, calls } = await served();
    const research = await api.answer((await ask(api, BOTH)).id, 'both', 'Android only');
    await api.ended(research.result.nextRun);
    expect(calls('planner')[0].user).toContain('Further guidance: Android only');
    expect(calls('analystOutline')[0].user).toContain('Further guidance: Android only');

    const longest = await ask(api, `${BOTH}. `.padEnd(20_000, 'More detail. '));
    const { request } = await api.answer(longest.id, 'spec', 'Tablets too');
    expect(request.idea).toMatch(/^Research sodium-ion[\s\S]*Further guidance: Tablets too$/);
  });

  test('that are small talk start nothing and cost nothing', async () => {
    const { cli, claude } = await world();
    expect((await cli('ask', 'thanks, that was great', '--dry-run', '--json')).json().route).toBe('none');
    expect(await cli('ask', 'how are you?')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Nothing was started'),
    });
    expect((await cli('ask', BOTH, '--dry-run', '--json')).json().route).toBe('ask');
    expect([claude.calls, (await cli('runs', '--json')).json().runs]).toEqual([[], []]);
  });

  test('on the command line are followed through an answer into both runs', async () => {
    const { cli } = await world();
    const asked = await cli('ask', BOTH, '--json');
    expect(asked.code).toBe(3);
    expect(await cli('answer', asked.json().id, 'both')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^# Research Report[\s\S]*\n# Requirements: /),
    });
  });
});

describe('in the inbox', () => {
  async function watched(options) {
    const made = await world(options);
    const api = await made.serve({ watchInbox: true });
    const outbox = (name, words) =>
      eventually(async () => (await made.read(`home/outbox/${name}`)).match(`[\\s\\S]*${words}[\\s\\S]*`)[0]);
    return { ...made, api, outbox };
  }

  test('a question comes back as checkboxes, and ticking one answers it', async () => {
    const { api, write, read, outbox, calls } = await watched();
    await api.spec();
    await write('home/inbox/idea.txt', `${IDEA}\r\n`);
    const asked = await outbox('idea.txt', 'Has a Question');
    expect(asked).toMatch(/^Build a habit.*\r\n[\s\S]*- \[ \] refine: [\s\S]*- \[ \] new: /);

    await write('home/inbox/idea.txt', asked);
    expect(await outbox('idea.error.md', 'Tick exactly one')).toContain('0 are ticked');
    await write('home/inbox/idea.txt', `${asked.replace('[ ] refine', '[X] refine')}Add streaks.\r\n`);
    expect(await outbox('idea.txt', 'Specification Result')).toContain('version 2, refined');
    expect(calls('analystRefinement')[0].user).toContain('Further guidance: Add streaks.');
    expect(await read(`home/outbox/idea.${SLUG}.v2/tasks.md`)).toContain('# Tasks');
  });

  test('a title or a label chooses the workflow, and both leave their results', async () => {
    const { write, outbox } = await watched();
    await write('home/inbox/a.md', `# Spec: ${TOPIC}`);
    await write('home/inbox/b.md', `Workflow: research\n\n${IDEA}`);
    await write('home/inbox/c.md', BOTH);
    await outbox('a.md', '# Specification Result');
    expect(await outbox('b.md', '# Research Report')).toContain(`· ${IDEA} ·`);

    await write('home/inbox/c.md', (await outbox('c.md', 'Has a Question')).replace('[ ] both', '[x] both'));
    await outbox('c.md', '# Research Report');
    await outbox('c.spec.md', '# Specification Result');
  });
});
