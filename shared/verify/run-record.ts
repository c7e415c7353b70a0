import { mapLimited, STORE_CONCURRENCY } from '../concurrency.ts';
import type { AuditEvent } from '../contracts/audit.ts';
import type { Run } from '../contracts/run.ts';
import { Conflict } from '../errors.ts';
import type { Ports } from '../ports.ts';
import { Artifacts } from '../storage/artifacts.ts';

/** All that is stored of a finished run, read from the stores or from a bundle. */
export type RunRecord = {
  run: Run;
  events: AuditEvent[];
  artifacts: Map<string, Buffer>;
  /** A bundle's readable copy of the events. */
  transcript?: string;
};

export async function loadRunRecord(ports: Ports, run: Run): Promise<RunRecord> {
  if (!run.seal) throw new Conflict(`Run ${run.id} has not ended, so it has no seal yet.`);
  const stored = new Artifacts(ports.objects, run.id);
  const [events, listed] = await Promise.all([ports.audit.all(run.id), stored.list()]);
  const files = await mapLimited(
    listed,
    STORE_CONCURRENCY,
    async ({ name }) => [name, await stored.require(name)] as const,
  );
  return { run, events, artifacts: new Map(files) };
}
