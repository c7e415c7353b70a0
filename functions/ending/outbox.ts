import type { Agent } from '../../shared/agents/agent.ts';
import { EXPORT_EXTENSIONS } from '../../shared/contracts/research-request.ts';
import type { Run } from '../../shared/contracts/run.ts';
import { exportRun } from '../../shared/exports/export-run.ts';
import { ERROR_SUFFIX, outboxKey, writeOutboxError } from '../../shared/runs/outbox.ts';
import { INBOX, TASK_FILE_ARTIFACT } from '../../shared/storage/layout.ts';
import { withReport } from '../../shared/task-file/report-block.ts';

/** Answers a task file from the inbox: the same file with its report, or a note on what went wrong. */
export async function deliverToOutbox(agent: Agent, run: Run): Promise<void> {
  if (run.inboxFile === undefined) return;
  const { objects } = agent.ports;
  const startedAt = Date.now();

  // When the file has changed since, its name in the outbox belongs to the newer run.
  const [taskFile, current] = await Promise.all([
    agent.artifacts.require(TASK_FILE_ARTIFACT),
    objects.get(INBOX + run.inboxFile),
  ]);
  const superseded = current !== undefined && !current.equals(taskFile);
  const name = superseded ? run.inboxFile.replace(/(\.[^./]+)?$/, `.${run.id}$1`) : run.inboxFile;

  if (run.result) {
    for (const format of run.request.exports) {
      await objects.put(outboxKey(name, EXPORT_EXTENSIONS[format]), await exportRun(agent.ports, run, format));
    }
    const report = await agent.artifacts.require(run.result.artifact);
    await objects.delete(outboxKey(name, ERROR_SUFFIX));
    await objects.put(outboxKey(name), withReport(taskFile, report.toString(), run.id));
  } else {
    const advice = `This was run ${run.id}. Put the same file in the inbox again to resume it, or a changed one to start afresh.`;
    await writeOutboxError(objects, name, run.error?.message ?? `The run was ${run.status}.`, advice);
  }
  await agent.record({ action: 'deliver', summary: outboxKey(name, run.result ? undefined : ERROR_SUFFIX), startedAt });
}
