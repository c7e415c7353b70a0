import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { App } from 'aws-cdk-lib';
import { build } from 'esbuild';
import { REQUIRE_BANNER } from '../infra/handler-source.ts';
import { LegworkStack } from '../infra/legwork-stack.ts';
import { bundleRunner } from '../infra/runner-bundle.ts';

/** Builds dist/: the CLI with the local runtime and handlers, and the template that they run from. */

const root = join(import.meta.dirname, '..');
const ENTRY_FILES = ['main.js', 'template.json'];
const DAY_MS = 86_400_000;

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
bundleRunner(staging);
await bundling;

// Files move in one by one, and the template last, so that a command which runs or builds meanwhile is not broken.
const dist = join(root, 'dist');
await mkdir(dist, { recursive: true });
const built = await readdir(staging);
for (const file of [...built.filter((name) => !ENTRY_FILES.includes(name)), ...ENTRY_FILES])
  await rename(join(staging, file), join(dist, file));
await rm(staging, { recursive: true });

for (const file of await readdir(dist)) {
  if ((await stat(join(dist, file))).mtimeMs < Date.now() - DAY_MS) await rm(join(dist, file), { force: true });
}
