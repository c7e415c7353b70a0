import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { DryRun } from '../../shared/contracts/api.ts';
import { EXPORT_EXTENSIONS } from '../../shared/contracts/research-request.ts';
import { Run } from '../../shared/contracts/run.ts';
import { Conflict, ErrorName, InvalidInput } from '../../shared/errors.ts';
import { withReport } from '../../shared/task-file/report-block.ts';
import { capitalise, decodeText, dollars } from '../../shared/text.ts';
import { type Api, runPath } from '../api-client.ts';
import { withApi } from '../connect.ts';
import { describeRun } from '../describe-run.ts';
import { findLocalDocuments, uploadDocuments } from '../documents.ts';
import { ExitCode, exitCodeOf } from '../exit.ts';
import { follow } from '../follow.ts';
import { note, type Output, print, printJson, requireWritable, save, table } from '../output.ts';
import { dollarsOf, type ResearchFlags, readResearchInput } from '../research-input.ts';

type Destination = Output & { out?: string; append?: string };

/** The file is read again, since the user may have edited it during the run. */
async function appendReport(path: string, report: string, runId: string): Promise<void> {
  const before = await readFile(path);
  const after = withReport(before, report, runId);
  if (after.subarray(0, before.length).equals(before)) await appendFile(path, after.subarray(before.length));
  else await writeFile(path, after);
  note(`Report appended to ${path}`);
}

async function deliver(api: Api, run: Run, { json, out, append }: Destination): Promise<void> {
  const report = run.result && (await api.artifact(run.id, run.result.artifact)).toString();
  if (report && append) await appendReport(append, report, run.id);
  if (report && out) await save(out, report);
  if (json) printJson({ ...run, report });
  else if (report && !out && !append) print(report);

  const stem = (out ?? append)?.replace(/\.(md|markdown|txt)$/i, '') ?? `legwork-${run.id}`;
  for (const format of report ? run.request.exports : []) {
    await save(stem + EXPORT_EXTENSIONS[format], await api.download(`${runPath(run.id)}/exports/${format}`));
  }
}

async function finish(api: Api, started: Run, destination: Destination): Promise<number> {
  const run = await follow(api, started);
  try {
    await deliver(api, run, destination);
  } finally {
    note(describeRun(run));
  }
  const isHopeless = run.error?.name === ErrorName.invalidInput || (run.status === 'failed' && run.costUsd === 0);
  if (run.status !== 'done' && !isHopeless) {
    note(
      `To continue without paying again: legwork resume ${run.id}${destination.append ? ` --append "${destination.append}"` : ''}`,
    );
  }
  return exitCodeOf(run);
}

function statusLine({ id, request }: Run): string {
  const strategy = request.strategy === 'scout' ? 'Scout first' : 'Direct dive';
  const facts = [
    request.topic,
    request.geography,
    capitalise(request.depth),
    request.goals.map(capitalise).join(', '),
    strategy,
  ];
  return `Researching: ${facts.join(' · ')} (run ${id})`;
}

function printDryRun({ estimate, ...options }: DryRun): void {
  const rows = Object.entries(options).map(([name, value]) => [name, [value].flat().join(', ').replace(/\s+/g, ' ')]);
  const cost = `about ${dollars(estimate.usd)} with a model key, and never more than the cap of ${dollars(estimate.capUsd)}`;
  print(table([...rows.filter(([, value]) => value), ['cost', cost]]));
}

export async function research(
  words: string[],
  flags: ResearchFlags & Destination & { force?: boolean; dryRun?: boolean },
): Promise<number> {
  const { options, documentPaths, task } = await readResearchInput(words.join(' '), flags);
  const outputs = [task?.path, flags.out].filter((path) => path !== undefined);
  const isInput = (out: string): boolean =>
    [task?.path, ...documentPaths].some((path) => path && resolve(path) === resolve(out));
  if (flags.out && isInput(flags.out)) throw new InvalidInput(`--out would overwrite ${flags.out}, which is an input.`);

  const documents = await findLocalDocuments(documentPaths, outputs);
  const { topic: prompt, ...rest } = options;
  const request = { workflow: 'research', prompt, ...rest };

  if (flags.dryRun) {
    const planned = await withApi((api) => api.post('/runs?dryRun=true', request, DryRun));
    (flags.json ? printJson : printDryRun)({ ...planned, documents: documents.map(({ name }) => name) });
    return ExitCode.success;
  }
  if (task?.hasReport && !flags.force)
    throw new Conflict(`${task.path} already holds a report. Add --force to run it again.`);
  for (const path of outputs) await requireWritable(path);

  return withApi(async (api) => {
    const body = {
      ...request,
      documents: await uploadDocuments(api, documents),
      taskFile: task && decodeText(task.bytes),
    };
    const run = await api.post('/runs', body, Run);
    note(statusLine(run));
    return finish(api, run, { ...flags, append: task?.path });
  });
}

export async function resume(id: string, flags: Destination & { maxUsd?: string }): Promise<number> {
  for (const path of [flags.out, flags.append]) if (path) await requireWritable(path);
  return withApi(async (api) => {
    const run = await api.post(`${runPath(id)}/resume`, { maxUsd: dollarsOf(flags.maxUsd) }, Run);
    note(statusLine(run));
    return finish(api, run, flags);
  });
}
