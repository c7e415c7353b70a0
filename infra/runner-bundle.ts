import { join } from 'node:path';
import type { ICommandHooks } from 'aws-cdk-lib/aws-lambda-nodejs';
import { buildSync } from 'esbuild';

export const RUNNER_FILE = 'runner.mjs';

/** The runner as one file with no dependencies, for the Node that CodeBuild's image has. */
export function bundleRunner(folder: string): void {
  const entry = join(import.meta.dirname, 'runner', 'main.ts');
  buildSync({
    entryPoints: [entry],
    outfile: join(folder, RUNNER_FILE),
    bundle: true,
    minify: true,
    format: 'esm',
    platform: 'node',
    target: 'node22',
  });
}

/** Puts the runner beside a function's own bundle. */
export const runnerHooks: ICommandHooks = {
  beforeInstall: () => [],
  beforeBundling: () => [],
  afterBundling: (_, outputFolder) => [`"${process.execPath}" "${import.meta.filename}" "${outputFolder}"`],
};

if (import.meta.main) bundleRunner(process.argv[2] ?? '.');
