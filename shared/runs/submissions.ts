import { LIMITS } from '../contracts/limits.ts';
import { parseInput } from '../contracts/parse.ts';
import { type DocumentInput, type DocumentList, ResearchOptions } from '../contracts/research-request.ts';
import type { Job } from '../contracts/run.ts';
import { AskOptions, Prompt } from '../contracts/spec-request.ts';
import { InvalidInput } from '../errors.ts';
import { type Routing, routeByRules } from '../routing/route.ts';
import { namedWorkflow, workflowByLabels } from '../routing/task-file.ts';
import { slugOf } from '../spec/slug.ts';
import { readLines } from '../task-file/lines.ts';
import { parseTaskFile, taskText } from '../task-file/parse.ts';
import { findReport } from '../task-file/report-block.ts';
import { readSpecFile } from '../task-file/spec-file.ts';
import { oneLine, shorten } from '../text.ts';

export type Submission = {
  job: Job;
  documents: DocumentInput[];
  /** Documents that an earlier run has already located. */
  inherited?: DocumentList;
  taskFile?: Buffer;
  inboxFile?: string;
};

/** Plain words as a research question. What does not fit a topic becomes its context. */
function asResearch(prompt: string, maxUsd?: number): ResearchOptions {
  const fits = prompt.length <= LIMITS.topicCharacters;
  const topic = fits ? prompt : shorten(oneLine(prompt), 300);
  return parseInput(ResearchOptions, { topic, context: fits ? '' : shorten(prompt, LIMITS.contextCharacters), maxUsd });
}

export class NothingAsked extends InvalidInput {}

function refuseSmallTalk({ reason }: Routing): never {
  const message = `Nothing was started, as ${reason}. Ask a question to research, or describe something to build.`;
  throw new NothingAsked(message, [{ field: 'prompt', message }]);
}

function routed(options: AskOptions): Job {
  const routing = routeByRules(options.prompt);
  if (routing.route === 'none') refuseSmallTalk(routing);
  if (routing.route === 'research') return { workflow: 'research', request: options.research };
  return routing.route === 'spec' ? { workflow: 'spec', request: options.spec } : { workflow: 'ask', request: options };
}

export function jobFromWords(prompt: string, maxUsd?: number): Job {
  const spec = { idea: prompt, project: slugOf(prompt), maxUsd };
  return routed(parseInput(AskOptions, { prompt, research: asResearch(prompt, maxUsd), spec, maxUsd }));
}

/** A task file's research reading, where it has one. An idea's own headings can look like bad research settings. */
function tryResearch(taskFile: Buffer): ReturnType<typeof parseTaskFile> | undefined {
  try {
    return parseTaskFile(taskFile);
  } catch (error) {
    if (error instanceof InvalidInput) return undefined;
    throw error;
  }
}

/** Reads a file from the inbox or the API. An explicit choice wins, and otherwise its words are routed. */
export function submissionOfFile(taskFile: Buffer): Submission & { hasReport: boolean } {
  const whole = taskText(taskFile);
  const reportAt = findReport(whole);
  const text = whole.slice(0, reportAt);
  const submit = (job: Job, paths: string[]): Submission & { hasReport: boolean } => ({
    job,
    taskFile,
    documents: paths.map((path) => ({ path })),
    hasReport: reportAt !== undefined,
  });
  const asResearchTask = (): ReturnType<typeof submit> => {
    const { options, documents } = parseTaskFile(taskFile);
    return submit({ workflow: 'research', request: options }, documents);
  };

  const lines = readLines(text);
  const named = namedWorkflow(lines);
  const task = named ? undefined : tryResearch(taskFile);
  const workflow = named ?? workflowByLabels(lines, task !== undefined);
  if (workflow === 'research') return asResearchTask();
  if (workflow !== undefined && workflow !== 'spec')
    throw new InvalidInput(`Workflow is "${workflow}", but the choices are research and spec.`);

  const { options: spec, documents } = readSpecFile(text);
  const paths = named ? documents : documents.filter((path) => !/^https?:/i.test(path));
  if (workflow === 'spec') return submit({ workflow, request: spec }, paths);

  const prompt = parseInput(Prompt, spec.idea);
  // A topic with labels under it is a research task in the user's own template, unless its words say otherwise.
  if (!routeByRules(prompt).confident && lines.some(({ field }) => field) && task) return asResearchTask();
  const research = task?.options ?? asResearch(prompt, spec.maxUsd);
  const job = routed({ prompt, research, spec, maxUsd: spec.maxUsd });
  return job.workflow === 'research' ? asResearchTask() : submit(job, paths);
}
