import { readFile, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { parseInput } from '../shared/contracts/parse.ts';
import { isKnownGoal, ResearchOptions } from '../shared/contracts/research-request.ts';
import { InvalidInput } from '../shared/errors.ts';
import { parseTaskFile, refuseLargeTaskFile, type TaskFile } from '../shared/task-file/parse.ts';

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

/** A mistyped file name must not be researched as a topic. "What is AGENTS.md" is still a question. */
function looksLikeFile(argument: string): boolean {
  return /\.(md|markdown|txt)$/i.test(argument) && (/[/\\]/.test(argument) || argument.split(' ').length <= 2);
}

async function readTask(path: string): Promise<ResearchInput['task']> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) {
    if (looksLikeFile(path)) throw new InvalidInput(`There is no task file at ${path}. Write one with: legwork init`);
    return undefined;
  }
  try {
    refuseLargeTaskFile(stats.size);
    const bytes = await readFile(path);
    return { ...parseTaskFile(bytes), path, bytes };
  } catch (error) {
    throw error instanceof InvalidInput ? new InvalidInput(`${path}: ${error.message}`) : error;
  }
}

function split(values: string[] | undefined): string[] | undefined {
  return values?.flatMap((value) => value.split(',').map((part) => part.trim()));
}

/** "compare,decide" is two goals, but a goal in the user's own words may hold a comma. */
function splitGoal(goal: string): string[] {
  const parts = split([goal]) ?? [];
  return parts.every((part) => isKnownGoal(part.toLowerCase())) ? parts : [goal];
}

export function dollarsOf(flag: string | undefined): number | undefined {
  return flag === undefined ? undefined : Number(flag.replace(/^\$/, ''));
}

/** A topic or a task file, with the flags laid over it. Documents and URLs add up; any other flag replaces. */
export async function readResearchInput(argument: string, flags: ResearchFlags): Promise<ResearchInput> {
  const task = await readTask(argument);
  const { depth, strategy, geography, context, sources, since, until, googleDoc } = flags;
  const overrides = {
    ...{ depth, strategy, geography, context, sources, since, until, googleDoc },
    goals: flags.goal?.flatMap(splitGoal),
    aiSources: split(flags.ai),
    allowDomains: split(flags.allowDomain),
    blockDomains: split(flags.blockDomain),
    exports: split(flags.export),
    maxUsd: dollarsOf(flags.maxUsd),
    web: flags.web ? undefined : false,
    urls: [...(task?.options.urls ?? []), ...(flags.url ?? [])],
  };
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  const besideTask = (task?.documents ?? []).map((path) => (isAbsolute(path) ? path : join(dirname(argument), path)));
  return {
    options: parseInput(ResearchOptions, { ...(task?.options ?? { topic: argument }), ...given }),
    documentPaths: [...besideTask, ...(flags.docs ?? [])],
    task,
  };
}
