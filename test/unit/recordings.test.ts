import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { readSettings } from '../../shared/config.ts';
import { askWithSearch, fetchWithClaude } from '../../shared/evidence/web/claude-tools.ts';
import { askForJson, askForText } from '../../shared/model/claude.ts';
import { ANTHROPIC_KEY, anthropicServer } from '../support/anthropic-server.ts';
import { closing } from '../support/world.ts';

/**
 * Real Messages API replies, from the fixtures of vercel/ai (Apache-2.0), replayed to our client. They are not ours
 * to ship, so these tests run only when RECORDINGS names a folder that holds them.
 */
const folder = process.env.RECORDINGS ?? '';

function eventsOf(name) {
  const text = readFileSync(join(folder, `anthropic-${name}`), 'utf8');
  if (name.endsWith('.txt'))
    return text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const { content, stop_reason, usage, ...message } = JSON.parse(text);
  return [
    { type: 'message_start', message: { ...message, usage, content: [] } },
    ...content.flatMap((block, index) => [
      { type: 'content_block_start', index, content_block: block },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason }, usage },
    { type: 'message_stop' },
  ];
}

/** An agent with no stores behind it, whose model replies with one recording. */
async function replaying(name) {
  const recorded = eventsOf(name)
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join('');
  const claude = closing(await anthropicServer(() => ({ recorded })));
  const events = [];
  return {
    events,
    run: {},
    deadline: AbortSignal.timeout(30_000),
    settings: readSettings({ ANTHROPIC_BASE_URL: claude.url }),
    once: (_identity, schema, work) => work().then((result) => schema.parse(result)),
    record: (event) => events.push(event),
    ports: {
      secrets: { modelKeys: () => ({ ANTHROPIC_API_KEY: ANTHROPIC_KEY }) },
      budget: { reserve: async () => ({}), settle: () => {} },
    },
  };
}

const question = { role: 'SEARCH', summary: 'Replay', prompt: { system: 'System', user: 'User' }, maxTokens: 1_000 };

describe.runIf(existsSync(folder))('our client reads a recorded', () => {
  test('search, with its query, dates and fee', async () => {
    const agent = await replaying('web-search-tool.1.chunks.txt');
    const { query, hits, text } = await askWithSearch(agent, question, { allowDomains: [], blockDomains: [] });
    expect([query, hits.length, text.slice(0, 5)]).toEqual(['tech news today September 26 2025', 10, 'Based']);
    expect(agent.events).toMatchObject([{ tokens: { input: 15_665, output: 795 }, costUsd: 0.011964 }]);
  });

  test('turn of several searches', async () => {
    const { hits } = await askWithSearch(await replaying('web-search-tool.1.json'), question, {
      allowDomains: [],
      blockDomains: [],
    });
    expect(hits.some(({ published }) => /^20\d\d-\d\d-\d\d$/.test(published))).toBe(true);
  });

  test('fetch, and one that failed', async () => {
    const fetched = await fetchWithClaude(await replaying('web-fetch-tool.1.json'), 'https://example.org/', 0);
    expect(fetched).toMatchObject({ title: 'Maglemosian culture', data: expect.stringContaining('9000'), cut: false });
    expect(await fetchWithClaude(await replaying('web-fetch-tool.error.json'), 'https://example.org/', 0)).toBeNull();
  });

  test('structured reply', async () => {
    const schema = z.object({ characters: z.array(z.object({ name: z.string() })) });
    const { characters } = await askForJson(await replaying('json-output-format.1.chunks.txt'), question, schema);
    expect(characters[0].name).toBe('Theron Ironheart');
  });

  test('refusal', async () => {
    await expect(askForText(await replaying('refusal.chunks.txt'), question)).rejects.toThrow(
      'declined the request (cyber)',
    );
  });
});
