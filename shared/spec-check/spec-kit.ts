import type { Finding, SpecFiles } from './finding.ts';
import { inReadingOrder, open } from './kiro-spec-kit-document.ts';
import { unfinishedText } from './kiro-spec-kit-wording.ts';
import { checkSpec, danglingMentions, readSpec } from './spec-kit/spec.ts';
import { checkTasks } from './spec-kit/tasks.ts';

/** Checks a folder of spec.md, plan.md and tasks.md, as GitHub's spec-kit writes it. */
export function checkSpecKit(files: SpecFiles): Finding[] {
  const [source, noSource] = open(files, 'spec.md', 'error');
  const [plan, noPlan] = open(files, 'plan.md', 'warning');
  const [tasks, noTasks] = open(files, 'tasks.md', 'warning');
  const documents = [source, plan, tasks].filter((document) => document !== undefined);
  const spec = source && readSpec(source);

  return inReadingOrder([
    ...noSource,
    ...noPlan,
    ...noTasks,
    ...documents.flatMap(unfinishedText),
    ...(spec ? checkSpec(spec) : []),
    ...(spec ? documents.flatMap((document) => danglingMentions(document, spec)) : []),
    ...(tasks ? checkTasks(tasks, spec) : []),
  ]);
}
