import { FORMAT } from '../../shared/contracts/format.ts';
import { GateResult, OWNED, type Spec, type SpecRole } from '../../shared/contracts/spec.ts';
import { SpecOptions } from '../../shared/contracts/spec-request.ts';
import { Author } from '../../shared/contracts/spec-steps.ts';
import { step } from '../../shared/lambda/step.ts';
import { renderFiles } from '../../shared/spec/render/files.ts';
import {
  draftArtifact,
  gateArtifact,
  loadAssignment,
  loadBestDraft,
  loadDraft,
  rolesUpTo,
  type SpecAgent,
} from './records.ts';
import { askerFor } from './write/ask-role.ts';
import { firstDraft } from './write/first-draft.ts';
import { refine, revise } from './write/revise.ts';

async function write(agent: SpecAgent, role: SpecRole, round: number): Promise<Spec> {
  const assignment = await loadAssignment(agent);
  const ask = askerFor(agent, role);
  if (round > 1) {
    const gate = await agent.artifacts.requireJson(gateArtifact(agent, role, round - 1), GateResult);
    const findings = gate.findings.filter((finding) => finding.role === role);
    return revise(ask, role, assignment, await loadDraft(agent, role, round - 1), findings, round);
  }
  const earlierRole = rolesUpTo(role).at(-2);
  const spec = earlierRole ? await loadBestDraft(agent, earlierRole) : assignment.start;
  return (assignment.mode === 'refine' ? refine : firstDraft)(ask, role, assignment, spec);
}

export const handler = step(Author, {
  request: SpecOptions,
  agent: ({ role }) => `author ${role}`,
  work: async (turn, agent) => {
    const { role } = turn;
    const round = turn.round + 1;
    const summary = `Wrote the ${OWNED[role].document}, attempt ${round}`;
    if (!(await agent.artifacts.get(draftArtifact(agent, role, round)))) {
      await agent.record({ action: 'start', summary: `the ${OWNED[role].document}, attempt ${round}` });
      const spec = await write(agent, role, round);
      await agent.artifacts.put(
        draftArtifact(agent, role, round, 'md'),
        Object.values(renderFiles(spec, [role])).join('\n'),
      );
      await agent.artifacts.putJson(draftArtifact(agent, role, round), { format: FORMAT, spec });
    }
    return { output: { ...turn, round }, summary };
  },
});
