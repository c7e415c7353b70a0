import { parseInput } from '../shared/contracts/parse.ts';
import { isKnownGoal, ResearchOptions } from '../shared/contracts/research-request.ts';
import { dollarsIn, parseTaskFile, type TaskFile } from '../shared/task-file/parse.ts';
import { besideFile, readIfFile } from './file-argument.ts';

export type ResearchFlags = {
  docs?: string[];
  url?: string[];
  depth?: string;
  strategy?: string;
  goal?: string[];
  geography?: string;
  context?: string;
  sources?: string;
  ai?: string[];
  web: boolean;
  allowDomain?: string[];
  blockDomain?: string[];
  since?: string;
  until?: string;
  maxUsd?: string;
  googleDoc?: boolean;
  export?: string[];
};

export type ResearchInput = {
  options: ResearchOptions;
  documentPaths: string[];
  task?: TaskFile & { path: string; bytes: Buffer };
};

function split(values: string[] | undefined): string[] | undefined {
  return values?.flatMap((value) => value.split(',').map((part) => part.trim()));
}

/** "compare,decide" is two goals, but a goal in the user's own words may hold a comma. */
function splitGoal(goal: string): string[] {
  const parts = split([goal]) ?? [];
  return parts.every((part) => isKnownGoal(part.toLowerCase())) ? parts : [goal];
}

/** A topic or a task file, with the flags laid over it. Documents and URLs add up; any other flag replaces. */
export async function readResearchInput(argument: string, flags: ResearchFlags): Promise<ResearchInput> {
  const task = await readIfFile(argument, parseTaskFile);
  const { depth, strategy, geography, context, sources, since, until, googleDoc } = flags;
  const overrides = {
    ...{ depth, strategy, geography, context, sources, since, until, googleDoc },
    goals: flags.goal?.flatMap(splitGoal),
    aiSources: split(flags.ai),
    allowDomains: split(flags.allowDomain),
    blockDomains: split(flags.blockDomain),
    exports: split(flags.export),
    maxUsd: dollarsIn(flags.maxUsd),
    web: flags.web ? undefined : false,
    urls: [...(task?.options.urls ?? []), ...(flags.url ?? [])],
  };
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  return {
    options: parseInput(ResearchOptions, { ...(task?.options ?? { topic: argument }), ...given }),
    documentPaths: [...besideFile(argument, task?.documents), ...(flags.docs ?? [])],
    task,
  };
}
