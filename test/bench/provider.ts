import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Anthropic from '@anthropic-ai/sdk';
import { ANTHROPIC_KEY, anthropicServer } from '../support/anthropic-server.ts';
import { spawnCli } from '../support/cli.ts';

/** The modelled provider, and timing against it in real time. */

export const PACE = { firstTokenMs: 800, tokensPerSecond: 60, searchMs: 1_000, thinkingTokens: 0 };

export const tenths = (seconds) => Number(seconds.toFixed(1));

/** Walks back from the last call, each time to the call that it had to wait for. */
function serialCalls(calls) {
  const byEnd = calls.toSorted((left, right) => right.endedAt - left.endedAt);
  let length = 0;
  for (let call = byEnd[0]; call; call = byEnd.find(({ endedAt }) => endedAt <= call.startedAt)) length++;
  return length;
}

/** Times the real command, from its start to its exit. */
export async function timeCommand(args, answer, pace = PACE) {
  const claude = await anthropicServer(answer, pace);
  const home = await mkdtemp(join(tmpdir(), 'legwork-bench-'));
  const environment = {
    LEGWORK_HOME: home,
    LEGWORK_ALLOW_ADDRESSES: '127.0.0.1,::1',
    ANTHROPIC_BASE_URL: claude.url,
    ANTHROPIC_API_KEY: ANTHROPIC_KEY,
  };
  try {
    const startedAt = performance.now();
    const { json } = await spawnCli([...args, '--json'], environment).finished;
    const seconds = (performance.now() - startedAt) / 1000;
    const run = json();
    if (run.status !== 'done') throw new Error(`The run ended as ${run.status}: ${run.error?.message ?? run.warnings}`);
    return { run, seconds, startedAt, calls: claude.calls, serialCalls: serialCalls(claude.calls) };
  } finally {
    claude.close();
    await rm(home, { recursive: true });
  }
}

/** Times one call that emits this many tokens. */
export async function timeCall(tokens) {
  const claude = await anthropicServer(() => 'word'.repeat(tokens), PACE);
  const client = new Anthropic({ apiKey: ANTHROPIC_KEY, baseURL: claude.url });
  const request = {
    model: 'claude-sonnet-5-6',
    max_tokens: 16_000,
    system: 'Write.',
    messages: [{ role: 'user', content: 'All of it.' }],
  };
  const startedAt = performance.now();
  await client.messages.stream(request).finalMessage();
  claude.close();
  return (performance.now() - startedAt) / 1000;
}
