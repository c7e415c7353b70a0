import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Anthropic from '@anthropic-ai/sdk';
import { ANTHROPIC_KEY, anthropicServer } from '../support/anthropic-server.ts';
import { spawnCli } from '../support/cli.ts';
import { cite, factsIn, researchCast, roleOf, tagsIn, verdicts } from '../support/research-cast.ts';
import { webSites } from '../support/web.ts';

/** Times the real command from its start to its exit, in real time, against a modelled provider. */

const PACE = { firstTokenMs: 800, tokensPerSecond: 60, searchMs: 1_000, thinkingTokens: 0 };
/** Every page is on a host of its own, so each also costs a fetch of robots.txt. */
const WEB = { sites: 170, delayMs: 1_000, pageCharacters: 8_000 };
const LEAST_WRITER_CHARACTERS = 16_000;

const SCENARIOS = {
  moderate: { depth: 'moderate', tokens: 3_000, sections: 6 },
  deep: { depth: 'deep', tokens: 3_000, sections: 10 },
  deepLong: { depth: 'deep', tokens: 6_000, sections: 10 },
};
/** The summary, the closing section and the next steps. */
const OVERVIEW_CHARACTERS = 1_650;
/** Writers write a little more than the report needs, since synthesis drops repeated sentences. */
const SURPLUS = 1.04;

/** Finds one claim in ten unsupported, and offers a sentence of its passage as the repair. */
function strictChecker() {
  const repairs = new Set();
  let seen = 0;
  return (call) =>
    verdicts(call, ({ text }) => {
      const id = text.match(/(?<=\[)p\d+/)?.[0];
      const sentence = text.replace(/ (\[p\d+\])+$/, '');
      if (!id || repairs.delete(sentence) || ++seen % 10 !== 0) return undefined;
      const repair = factsIn(call).findLast((fact) => fact.id === id).sentence;
      repairs.add(repair);
      return { verdict: 'unsupported', rewrite: cite(repair, id) };
    });
}

/** Only prose counts: no headings, confidence lines, citations, limits or source list. */
function proseTokens(report) {
  const sections = report.split(/^## /m).slice(1);
  const prose = sections
    .filter((section) => !/^(Sources|Limits of This Report)\n/.test(section))
    .map((section) => section.replace(/^.*\n(\*Confidence.*\n)?/, ''));
  return Math.floor(
    prose
      .join('')
      .replace(/ ?\[\d+\]/g, '')
      .replace(/\n+/g, ' ').length / 4,
  );
}

/** Walks back from the last call, each time to the call that it had to wait for. */
function serialCalls(calls) {
  const byEnd = calls.toSorted((left, right) => right.endedAt - left.endedAt);
  let length = 0;
  for (let call = byEnd[0]; call; call = byEnd.find(({ endedAt }) => endedAt <= call.startedAt)) length++;
  return length;
}

function checkConditions(run, calls, scenario) {
  const evidence = calls
    .filter((call) => roleOf(call) === 'writer')
    .map(
      ({ user }) =>
        tagsIn(user, 'passage')
          .map(({ text }) => text)
          .join('').length,
    );
  if (run.status !== 'done') throw new Error(`The run ended as ${run.status}: ${run.error?.message ?? run.warnings}`);
  if (Math.min(...evidence) < LEAST_WRITER_CHARACTERS) throw new Error('A writer had under 4,000 tokens of passages.');
  if (proseTokens(run.report) < scenario.tokens)
    throw new Error(`The report has only ${proseTokens(run.report)} tokens of prose.`);
}

async function timeRun(scenario, thinkingTokens) {
  const web = await webSites(WEB);
  const sectionCharacters = (scenario.tokens * 4 * SURPLUS - OVERVIEW_CHARACTERS) / scenario.sections;
  const cast = { ...researchCast(web, { sectionCharacters, deepAngles: 5 }), checker: strictChecker() };
  const claude = await anthropicServer((call) => cast[roleOf(call)](call), { ...PACE, thinkingTokens });
  const home = await mkdtemp(join(tmpdir(), 'legwork-bench-'));
  const environment = {
    LEGWORK_HOME: home,
    LEGWORK_ALLOW_ADDRESSES: '127.0.0.1,::1',
    ANTHROPIC_BASE_URL: claude.url,
    ANTHROPIC_API_KEY: ANTHROPIC_KEY,
  };

  try {
    const startedAt = performance.now();
    const { json } = await spawnCli(
      ['research', 'Sodium-ion batteries for grid storage', '--depth', scenario.depth, '--json'],
      environment,
    ).finished;
    const seconds = (performance.now() - startedAt) / 1000;
    const run = json();
    checkConditions(run, claude.calls, scenario);

    const writingAt = Math.max(
      ...claude.calls.filter((call) => roleOf(call) === 'writer').map((call) => call.startedAt),
    );
    return { seconds, run, gatheringSeconds: (writingAt - startedAt) / 1000, serialCalls: serialCalls(claude.calls) };
  } finally {
    claude.close();
    web.close();
    await rm(home, { recursive: true });
  }
}

/** The same gathering, then one call that emits as much prose, with no check at all. */
async function timeSingleWriter({ run, gatheringSeconds }) {
  const claude = await anthropicServer(() => 'word'.repeat(proseTokens(run.report)), PACE);
  const client = new Anthropic({ apiKey: ANTHROPIC_KEY, baseURL: claude.url });
  const startedAt = performance.now();
  await client.messages
    .stream({
      model: 'claude-sonnet-5-6',
      max_tokens: 16_000,
      system: 'Write.',
      messages: [{ role: 'user', content: 'All of it.' }],
    })
    .finalMessage();
  claude.close();
  return gatheringSeconds + (performance.now() - startedAt) / 1000;
}

const tenths = (seconds) => Number(seconds.toFixed(1));

export async function benchResearch({ quick }) {
  const timed = [];
  for (const [name, scenario] of Object.entries(SCENARIOS)) {
    console.error(`Timing ${name}...`);
    timed.push({ name, scenario, ...(await timeRun(scenario, 0)) });
  }
  if (!quick) console.error('Timing the single writer, and 300 thinking tokens a call...');

  // These mostly wait, so they run side by side.
  const results = timed.map(async (timing) => {
    const { name, scenario, seconds, run, serialCalls } = timing;
    const figures = {
      seconds: tenths(seconds),
      reportTokens: proseTokens(run.report),
      usd: Number(run.costUsd.toFixed(3)),
      serialCalls,
    };
    if (quick) return [name, figures];
    const [single, thinking] = await Promise.all([timeSingleWriter(timing), timeRun(scenario, 300)]);
    return [name, { ...figures, singleWriterSeconds: tenths(single), withThinkingSeconds: tenths(thinking.seconds) }];
  });
  return Object.fromEntries(await Promise.all(results));
}
