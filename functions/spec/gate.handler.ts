import { all } from '../../shared/concurrency.ts';
import { FORMAT } from '../../shared/contracts/format.ts';
import {
  type GateFinding,
  GateResult,
  OWNED,
  PASS_MARK,
  type Spec,
  type SpecRole,
} from '../../shared/contracts/spec.ts';
import { SpecOptions } from '../../shared/contracts/spec-request.ts';
import { Gate } from '../../shared/contracts/spec-steps.ts';
import { step } from '../../shared/lambda/step.ts';
import { renderFiles } from '../../shared/spec/render/files.ts';
import { findFaults } from '../../shared/spec-check/own/faults.ts';
import { count } from '../../shared/text.ts';
import { judge, totalOf } from './gate/judge.ts';
import {
  bestOf,
  blockersOf,
  gateArtifact,
  loadAssignment,
  loadDraft,
  loadGates,
  rolesUpTo,
  type SpecAgent,
} from './records.ts';

function keyOf({ role, problem }: GateFinding): string {
  return `${role} ${problem}`;
}

/** The rendered documents are what is checked, so a spec that passes here also passes `legwork check`. */
function structuralFindings(role: SpecRole, spec: Spec): GateFinding[] {
  const rendered = Object.entries(renderFiles(spec, rolesUpTo(role)));
  const files = new Map(rendered.map(([name, text]) => [name.toLowerCase(), { name, text }]));
  const findings = findFaults(files).map((fault) => ({
    role: fault.role,
    scope: fault.scope,
    problem: fault.message,
    blocking: fault.severity === 'error',
  }));
  return [...new Map(findings.map((finding) => [`${finding.blocking} ${keyOf(finding)}`, finding])).values()];
}

/** A fault in an earlier document may show only beside a later one. Those that its own gate saw are reported already. */
async function newStructuralFindings(agent: SpecAgent, role: SpecRole, spec: Spec): Promise<GateFinding[]> {
  const earlierRoles = rolesUpTo(role).slice(0, -1);
  const kept = await all(earlierRoles.map(async (earlier) => bestOf(await loadGates(agent, earlier))));
  const reported = new Set(kept.flatMap(({ findings }) => findings.map(keyOf)));
  return structuralFindings(role, spec).filter((finding) => !reported.has(keyOf(finding)));
}

async function decide(agent: SpecAgent, role: SpecRole, round: number): Promise<GateResult> {
  const startedAt = Date.now();
  const spec = await loadDraft(agent, role, round);
  const { scores, findings } = await judge(agent, role, await loadAssignment(agent), spec);

  const total = totalOf(scores);
  const judged = {
    role,
    round,
    scores,
    total,
    passed: false,
    findings: [...(await newStructuralFindings(agent, role, spec)), ...findings],
  };
  const result = { ...judged, passed: total >= PASS_MARK && blockersOf(judged) === 0 };
  await agent.record({
    action: 'gate',
    outcome: result.passed ? 'ok' : 'failed',
    summary: describe(result),
    startedAt,
    detail: result,
  });
  await agent.artifacts.putJson(gateArtifact(agent, role, round), { format: FORMAT, ...result });
  return result;
}

function describe(result: GateResult): string {
  const blockers = blockersOf(result) > 0 ? `, with ${count(blockersOf(result), 'blocking fault')}` : '';
  return `The ${OWNED[result.role].document} scored ${result.total} on attempt ${result.round}${blockers}`;
}

export const handler = step(Gate, {
  request: SpecOptions,
  agent: () => 'judge',
  work: async (turn, agent) => {
    const { role, round } = turn;
    const result =
      (await agent.artifacts.getJson(gateArtifact(agent, role, round), GateResult)) ??
      (await decide(agent, role, round));
    return {
      output: { ...turn, score: result.total, blockers: blockersOf(result) },
      summary: `${describe(result)}: ${result.passed ? 'passed' : 'missed'}`,
    };
  },
});
