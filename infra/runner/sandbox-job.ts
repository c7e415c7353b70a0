import { mkdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CommandResult, SandboxJob, SandboxResult } from '../../shared/contracts/jobs.ts';
import { unpackTree, withChanges } from '../../shared/repositories/snapshot.ts';
import { writeTree } from './files.ts';
import { Isolation } from './isolation.ts';
import { run } from './process.ts';
import { setUp } from './set-up.ts';
import { download } from './transfer.ts';

async function remove(root: string): Promise<void> {
  // Go's module cache, for one, is read-only.
  await run('chmod', ['-R', 'u+rwX', root], { env: process.env });
  rmSync(root, { recursive: true, force: true });
}

export async function runSandboxJob(job: SandboxJob): Promise<SandboxResult> {
  const root = join(tmpdir(), `legwork-${job.workspaceId}`);
  await remove(root);
  mkdirSync(root, { mode: 0o700 });
  try {
    const isolation = new Isolation(root);
    const tree = withChanges(unpackTree(await download(job.snapshotUrl)), job.changes);
    mkdirSync(join(root, 'home'));
    writeTree(isolation.repository, tree);
    await isolation.require();

    const { failedSetup, lockfiles = {} } = job.setup ? await setUp(isolation, job.setup, tree) : {};
    const results: CommandResult[] = [];
    for (const command of failedSetup ? [] : job.commands) results.push(await isolation.command(command));
    return { failedSetup, results, lockfiles };
  } finally {
    await remove(root);
  }
}
