import { mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { App } from 'aws-cdk-lib';
import { build } from 'esbuild';
import { REQUIRE_BANNER } from '../infra/handler-source.ts';
import { LegworkStack } from '../infra/legwork-stack.ts';

/** Builds dist/: the CLI with the local runtime and handlers, and the template that they run from. */

const root = join(import.meta.dirname, '..');

async function synthesize(outdir: string): Promise<unknown> {
  const { context } = JSON.parse(await readFile(join(root, 'cdk.json'), 'utf8'));
  // A deployment's settings stay with it: local runs take theirs from the environment.
  const flags = Object.entries(context).filter(([name]) => name.startsWith('@aws-cdk/'));
  // The local runtime needs no Lambda bundles, and `npm run synth` does the validating.
  process.env.CDK_VALIDATION = 'false';
  const app = new App({ outdir, context: { ...Object.fromEntries(flags), 'aws:cdk:bundling-stacks': [] } });
  const stack = new LegworkStack(app, 'Legwork');
  const { template } = app.synth().getStackArtifact(stack.artifactId);
  await rm(outdir, { recursive: true });
  return template;
}

const staging = await mkdtemp(join(root, 'node_modules', '.legwork-build-'));
const bundling = build({
  entryPoints: [join(root, 'cli', 'main.ts')],
  outdir: staging,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
  minifyWhitespace: true,
  banner: { js: REQUIRE_BANNER },
  // These load native code, or their own files by computed names.
  external: ['dynalite', 'classic-level'],
  logLevel: 'error',
});
await writeFile(join(staging, 'template.json'), JSON.stringify(await synthesize(join(staging, 'cdk.out'))));
await bundling;

await rm(join(root, 'dist'), { recursive: true, force: true });
await rename(staging, join(root, 'dist'));
