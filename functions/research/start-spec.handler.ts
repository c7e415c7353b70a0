import { DocumentList, ResearchOptions } from '../../shared/contracts/research-request.ts';
import { StartSpec } from '../../shared/contracts/research-steps.ts';
import { followUpKey } from '../../shared/contracts/run.ts';
import { step } from '../../shared/lambda/step.ts';
import { startRun } from '../../shared/runs/start-run.ts';
import { DOCUMENT_LIST_ARTIFACT, TASK_FILE_ARTIFACT } from '../../shared/storage/layout.ts';

/** For "research, then a spec built on it": starts the spec as a run of its own, with the same documents. */
export const handler = step(StartSpec, {
  request: ResearchOptions,
  agent: () => 'dispatcher',
  work: async ({ runId, attempt }, agent) => {
    const { thenSpec, inboxFile } = agent.run;
    if (!thenSpec) throw new Error('No spec was asked for.');
    const submission = {
      job: { workflow: 'spec' as const, request: { ...thenSpec, research: runId } },
      documents: [],
      inherited: await agent.artifacts.requireJson(DOCUMENT_LIST_ARTIFACT, DocumentList),
      taskFile: await agent.artifacts.get(TASK_FILE_ARTIFACT),
      inboxFile: inboxFile?.replace(/(\.[^./]+)?$/, '.spec$1'),
    };
    const spec = await startRun(agent.ports, submission, followUpKey(runId));
    return { output: { runId, attempt }, summary: `Started the spec as run ${spec.id}` };
  },
});
