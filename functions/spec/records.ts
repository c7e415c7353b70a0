import { z } from 'zod';
import type { Agent } from '../../shared/agents/agent.ts';
import { Format } from '../../shared/contracts/format.ts';
import { GateResult, MOST_ATTEMPTS, Spec, SpecRole } from '../../shared/contracts/spec.ts';
import type { SpecOptions } from '../../shared/contracts/spec-request.ts';

/** What the spec steps store for each other. Each answer from the user starts a new pass, with records of its own. */

export type SpecAgent = Agent<SpecOptions>;

export const Assignment = z.object({
  format: Format,
  slug: z.string(),
  /** `new` takes the first free name from `slug-v2` on. */
  mode: z.enum(['create', 'refine', 'archive', 'new', 'accept']),
  /** The version that the project had when this pass began, or 0. */
  baseVersion: z.int(),
  /** What the first role starts from: the version being refined, or only the research's sources. */
  start: Spec,
  /** The idea, or for a refinement the change that is wanted. */
  wish: z.string(),
  /** For a refinement: what the version being refined left open. */
  openFindings: GateResult.shape.findings,
  /** Excerpts of the user's documents and code, ready for a prompt. */
  material: z.string(),
  warnings: z.array(z.string()),
});
export type Assignment = z.infer<typeof Assignment>;

export const StoredDraft = z.object({ format: Format, spec: Spec });

export function passOf({ run }: SpecAgent): number {
  return run.answers.length + 1;
}

export function assignmentArtifact(agent: SpecAgent): string {
  return `plan/pass-${passOf(agent)}.json`;
}

export function draftArtifact(agent: SpecAgent, role: SpecRole, round: number, extension = 'json'): string {
  return `notes/pass-${passOf(agent)}-${role}-${round}.${extension}`;
}

export function gateArtifact(agent: SpecAgent, role: SpecRole, round: number): string {
  return `gates/pass-${passOf(agent)}-${role}-${round}.json`;
}

export function loadAssignment(agent: SpecAgent): Promise<Assignment> {
  return agent.artifacts.requireJson(assignmentArtifact(agent), Assignment);
}

export async function loadDraft(agent: SpecAgent, role: SpecRole, round: number): Promise<Spec> {
  return (await agent.artifacts.requireJson(draftArtifact(agent, role, round), StoredDraft)).spec;
}

export async function loadGates(agent: SpecAgent, role: SpecRole): Promise<GateResult[]> {
  const rounds = Array.from({ length: MOST_ATTEMPTS }, (_, index) => index + 1);
  const stored = await Promise.all(
    rounds.map((round) => agent.artifacts.getJson(gateArtifact(agent, role, round), GateResult)),
  );
  return stored.filter((gate) => gate !== undefined);
}

export function blockersOf({ findings, role }: GateResult): number {
  return findings.filter((finding) => finding.blocking && finding.role === role).length;
}

/** A sound attempt beats a broken one at any score. Of two equal ones, the later has had more feedback. */
export function bestOf(gates: GateResult[]): GateResult {
  const [best] = gates.toSorted(
    (left, right) => blockersOf(left) - blockersOf(right) || right.total - left.total || right.round - left.round,
  );
  if (!best) throw new Error('No attempt has been through its gate.');
  return best;
}

export async function loadBestDraft(agent: SpecAgent, role: SpecRole): Promise<Spec> {
  return loadDraft(agent, role, bestOf(await loadGates(agent, role)).round);
}

export function rolesUpTo(role: SpecRole): SpecRole[] {
  return SpecRole.options.slice(0, SpecRole.options.indexOf(role) + 1);
}
