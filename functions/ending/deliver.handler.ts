import { ENDING_ARTIFACT, Ending } from '../../shared/contracts/run.ts';
import { Deliver } from '../../shared/contracts/steps.ts';
import { entryPoint } from '../../shared/lambda/entry-point.ts';
import { backgroundFunction } from '../../shared/lambda/middleware.ts';
import { Artifacts } from '../../shared/storage/artifacts.ts';
import { endRun } from './end-run.ts';

export const handler = entryPoint((ports) =>
  backgroundFunction(ports).handler(async (event) => {
    const execution = Deliver.input.parse(event);
    const ending = await new Artifacts(ports.objects, execution.runId).requireJson(ENDING_ARTIFACT, Ending);
    return Deliver.output.parse(await endRun(ports, execution, ending));
  }),
);
