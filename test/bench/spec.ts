import { finding, specCast, specRoleOf, verdict } from '../support/spec-cast.ts';
import { tenths, timeCall, timeCommand } from './provider.ts';

const TOKENS = { requirements: 3_000, architecture: 3_000, adrs: 4 * 600, tasks: 4_000, verdict: 400 };

const SIZE = {
  ...{ stories: 8, functional: 11, qualities: 4, components: 8, adrs: 4, tasks: 22, risks: 5 },
  words: {
    title: 40,
    note: 130,
    description: 140,
    criterion: 115,
    point: 175,
    interface: 190,
    adrPart: 480,
    task: 290,
  },
};

/** Fails the architect once, on two findings. Every verdict is 400 tokens long. */
function judges() {
  function sized(total, document, targets) {
    const reply = (length) =>
      verdict(
        total,
        ...targets.map((target) =>
          finding(document, {
            targets: [target],
            missing: 'the failure case',
            fix: 'Say it. '.repeat(200).slice(0, length),
          }),
        ),
      );
    return reply(Math.ceil((TOKENS.verdict * 4 - JSON.stringify(reply(0).json).length) / targets.length));
  }
  const architectScores = [80, 90];
  return {
    analystJudge: () => sized(90, 'requirements', ['FR-001', 'FR-002']),
    architectJudge: () => sized(architectScores.shift(), 'architecture', ['CMP-001', 'ADR-002']),
    plannerJudge: () => sized(90, 'tasks', ['T-001', 'T-002']),
  };
}

/** The tokens of the documents, as rendered. */
function documentTokens(text) {
  const parts = text.split(/^(?=# )/m);
  const tokensOf = (opening) => Math.floor(parts.filter((part) => part.startsWith(opening)).join('').length / 4);
  return {
    requirements: tokensOf('# Requirements'),
    architecture: tokensOf('# Architecture'),
    adrs: tokensOf('# ADR'),
    tasks: tokensOf('# Tasks'),
  };
}

/** One call for each document and verdict, one after another, and the failed document written again in full. */
async function timeSerialWay() {
  const design = TOKENS.architecture + TOKENS.adrs;
  const calls = [TOKENS.requirements, design, design, TOKENS.tasks].flatMap((tokens) => [tokens, TOKENS.verdict]);
  // They are timed at once and added up, which gives the same sum sooner.
  return (await Promise.all(calls.map(timeCall))).reduce((sum, seconds) => sum + seconds);
}

export async function benchSpec() {
  const cast = { ...specCast(SIZE), ...judges() };
  const [{ run, seconds, serialCalls }, serialSeconds] = await Promise.all([
    timeCommand(['spec', 'A habit tracker with offline sync'], (call) => cast[specRoleOf(call)](call)),
    timeSerialWay(),
  ]);
  const tokens = documentTokens(run.report);
  const short = Object.keys(tokens).filter((name) => tokens[name] < TOKENS[name]);
  if (short.length > 0) throw new Error(`Too short: ${short} in ${JSON.stringify(tokens)}`);

  const speedUp = Number((serialSeconds / seconds).toFixed(2));
  return {
    spec: {
      seconds: tenths(seconds),
      serialSeconds: tenths(serialSeconds),
      speedUp,
      usd: Number(run.costUsd.toFixed(3)),
      serialCalls,
      ...tokens,
    },
  };
}
