import type { ExportFormat } from '../contracts/research-request.ts';
import type { Run, RunOf } from '../contracts/run.ts';
import { Conflict } from '../errors.ts';
import type { Ports } from '../ports.ts';
import { Artifacts } from '../storage/artifacts.ts';
import { loadRunRecord } from '../verify/run-record.ts';

export function documentTitle(run: RunOf<unknown>): string {
  const kind = { research: 'Research Report', spec: 'Specification' }[run.workflow as string] ?? 'Result';
  return `${run.title} — ${kind} ${run.createdAt.slice(0, 10)}`;
}

/** Each writer is loaded when it is needed, which keeps it out of every other request's cold start. */
export async function exportRun(ports: Ports, run: Run, format: ExportFormat): Promise<Buffer> {
  if (format === 'bundle') return (await import('./bundle.ts')).toBundle(await loadRunRecord(ports, run));
  if (!run.result) throw new Conflict(`Run ${run.id} is ${run.status} and has no report to export.`);

  const report = (await new Artifacts(ports.objects, run.id).require(run.result.artifact)).toString();
  if (format === 'docx') return (await import('./word.ts')).toWord(report, documentTitle(run));
  return Buffer.from((await import('./html.ts')).toHtml(report, documentTitle(run)));
}
