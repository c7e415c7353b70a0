import { FORMAT } from '../../shared/contracts/format.ts';
import { ResearchOptions } from '../../shared/contracts/research-request.ts';
import { Investigate } from '../../shared/contracts/research-steps.ts';
import { step } from '../../shared/lambda/step.ts';
import { count } from '../../shared/text.ts';
import { Notes, notesArtifact, PLAN_ARTIFACT, Plan } from './records.ts';
import { hasFindings, quotedDraft, readableNotes } from './write/drafts.ts';

export const handler = step(Investigate, {
  request: ResearchOptions,
  agent: ({ item }) => `specialist ${item + 1}`,
  work: async ({ item }, agent) => {
    const stored = await agent.artifacts.getJson(notesArtifact(item, 'json'), Notes);
    if (stored?.shortfalls.length === 0 && stored.drafts.some(hasFindings)) {
      return { output: { item }, summary: 'Finished in an earlier attempt' };
    }

    const plan = await agent.artifacts.requireJson(PLAN_ARTIFACT, Plan);
    const angle = plan.angles[item];
    if (!angle) throw new Error(`The plan has no angle ${item + 1}.`);
    await agent.record({ action: 'start', summary: angle.focus });

    const { notes, passingFault }: { notes: Notes; passingFault?: Error } =
      plan.mode === 'brief'
        ? { notes: { format: FORMAT, drafts: angle.sections.map(quotedDraft), unread: [], shortfalls: [] } }
        : await (await import('./write/investigate.ts')).investigate(agent, plan, angle);
    await agent.artifacts.put(notesArtifact(item, 'md'), readableNotes(angle.focus, notes));
    await agent.artifacts.putJson(notesArtifact(item, 'json'), notes);
    // The machine tries again for the missing section. If it never comes, the stored notes have the rest.
    if (passingFault) throw passingFault;
    return { output: { item }, summary: `Wrote ${count(notes.drafts.filter(hasFindings).length, 'section')}` };
  },
});
