import { ResearchOptions } from '../../shared/contracts/research-request.ts';
import { ReadDocuments } from '../../shared/contracts/research-steps.ts';
import { step } from '../../shared/lambda/step.ts';
import { count } from '../../shared/text.ts';
import { ALLOWANCES } from './allowances.ts';
import { readCorpus } from './gather/corpus.ts';
import { CORPUS_ARTIFACT, PLAN_ARTIFACT } from './records.ts';

export const handler = step(ReadDocuments, {
  request: ResearchOptions,
  agent: () => 'librarian',
  work: async (execution, agent) => {
    if (await agent.artifacts.get(PLAN_ARTIFACT)) {
      return { output: { ...execution, scouting: false, scouts: [] }, summary: 'Resuming from the stored plan' };
    }
    const corpus = await readCorpus(agent);
    await agent.artifacts.put(CORPUS_ARTIFACT, JSON.stringify(corpus));

    const { strategy, web, depth } = agent.run.request;
    const scouting = corpus.mode === 'model' && web && strategy === 'scout';
    const scouts = Array.from({ length: scouting ? ALLOWANCES[depth].scouts : 0 }, (_, index) => index);
    const mode = corpus.mode === 'brief' ? '. No model key is set, so this will be an evidence brief' : '';
    return {
      output: { ...execution, scouting, scouts },
      summary: `Read ${count(corpus.sources.length, 'document')}${mode}`,
    };
  },
});
