import { LEDGER_ARTIFACT, REPORT_ARTIFACT } from '../../shared/contracts/ledger.ts';
import { ResearchOptions } from '../../shared/contracts/research-request.ts';
import { Synthesise } from '../../shared/contracts/research-steps.ts';
import { ENDING_ARTIFACT, type Ending, followUpKey } from '../../shared/contracts/run.ts';
import { step } from '../../shared/lambda/step.ts';
import { describeConfidence } from '../../shared/report/confidence.ts';
import { runIdOf } from '../../shared/runs/run-store.ts';
import { count } from '../../shared/text.ts';
import { assembleReport } from './report/assemble.ts';
import { briefContent } from './report/brief-content.ts';
import { collectResearch } from './report/collect.ts';
import { keyFindings } from './report/key-findings.ts';

export const handler = step(Synthesise, {
  request: ResearchOptions,
  agent: () => 'editor',
  work: async ({ runId, attempt, researched }, agent) => {
    const research = await collectResearch(agent, ...researched);
    const content =
      research.plan.mode === 'brief'
        ? briefContent(agent.run.request, research)
        : await (await import('./report/model-content.ts')).modelContent(agent, research);
    const { markdown, ledger, confidence } = assembleReport(agent.run, research, content);

    const shortfalls = [...research.shortfalls, ...content.shortfalls];
    const thenSpec = agent.run.thenSpec !== undefined;
    const ending: Ending = {
      status: shortfalls.length > 0 ? 'partial' : 'done',
      warnings: [...shortfalls, ...research.warnings, ...content.warnings],
      result: {
        artifact: REPORT_ARTIFACT,
        findings: keyFindings(content, agent.run.title),
        confidence: describeConfidence(confidence),
        nextRun: thenSpec ? runIdOf(followUpKey(runId)) : undefined,
      },
    };
    await agent.artifacts.putJson(LEDGER_ARTIFACT, ledger);
    await agent.artifacts.put(REPORT_ARTIFACT, markdown);
    await agent.artifacts.putJson(ENDING_ARTIFACT, ending);

    const summary = `Assembled ${count(ledger.sections.length, 'section')} from ${count(ledger.sources.length, 'source')}`;
    return { output: { runId, attempt, thenSpec }, summary };
  },
});
