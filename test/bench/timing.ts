import { spawnCli } from '../support/cli.ts';

export async function seconds(work) {
  const startedAt = performance.now();
  await work();
  return Number(((performance.now() - startedAt) / 1000).toFixed(2));
}

export async function succeed(args, environment) {
  const { code, stderr } = await spawnCli(args, environment).finished;
  if (code !== 0) throw new Error(stderr);
}
