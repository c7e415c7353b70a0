import type { Finding, SpecFiles } from './finding.ts';
import { checkDesign } from './kiro/design.ts';
import { checkRequirements, readRequirements } from './kiro/requirements.ts';
import { checkTasks } from './kiro/tasks.ts';
import { inReadingOrder, open } from './kiro-spec-kit-document.ts';
import { unfinishedText } from './kiro-spec-kit-wording.ts';

/** Checks a folder of requirements.md, design.md and tasks.md, as Kiro or cc-sdd writes it. */
export function checkKiro(files: SpecFiles): Finding[] {
  // Kiro's bug-fix specs have bugfix.md where others have requirements.md.
  const isBugFix = files.has('bugfix.md') && !files.has('requirements.md');
  const [source, noSource] = open(files, isBugFix ? 'bugfix.md' : 'requirements.md', 'error');
  const [design, noDesign] = open(files, 'design.md', 'warning');
  const [tasks, noTasks] = open(files, 'tasks.md', 'warning');
  const requirements = source && !isBugFix ? readRequirements(source) : undefined;
  // With no requirement to compare them with, every citation would be reported for the same one cause.
  const traceable = requirements?.list.length ? requirements : undefined;

  return inReadingOrder([
    ...noSource,
    ...noDesign,
    ...noTasks,
    ...[source, design, tasks].flatMap((document) => (document ? unfinishedText(document) : [])),
    ...(requirements ? checkRequirements(requirements) : []),
    ...(design && traceable ? checkDesign(design, traceable) : []),
    ...(tasks ? checkTasks(tasks, traceable) : []),
  ]);
}
