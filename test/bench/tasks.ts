import { globSync, readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ANTHROPIC_KEY, anthropicServer } from '../support/anthropic-server.ts';
import { ROOT } from '../support/cli.ts';
import { NODE_FILES, repositoryIn } from '../support/git.ts';
import { taskCast, taskRoleOf } from '../support/task-cast.ts';
import { seconds, succeed } from './timing.ts';

/** Times our own share of a task through the CLI: the model answers at once, and git and the sandbox are real. */

const FILE_COUNTS = [0, 500, 5_000];

function installedFiles(amount) {
  const packages = join(ROOT, 'node_modules');
  const paths = globSync('**/*.d.ts', { cwd: packages }).sort().slice(0, amount);
  return Object.fromEntries(paths.map((path) => [`vendor/${path}`, readFileSync(join(packages, path), 'utf8')]));
}

async function timeTask(files) {
  const folder = await mkdtemp(join(tmpdir(), 'legwork-bench-'));
  const cast = taskCast();
  const claude = await anthropicServer((call) => cast[taskRoleOf(call)](call));
  const environment = {
    LEGWORK_HOME: join(folder, 'home'),
    ANTHROPIC_BASE_URL: claude.url,
    ANTHROPIC_API_KEY: ANTHROPIC_KEY,
  };
  const task = (...args) => succeed(['task', ...args], environment);
  try {
    await task('register', 'numbers', repositoryIn(folder, files).remote, '--test', 'node --test test/*.js');
    const plan = await seconds(() => task('plan', 'Add double'));
    await task('approve', 'FEAT-001');
    const run = await seconds(() => task('run'));
    const megabytes = Number((Object.values(files).join('').length / 1e6).toFixed(1));
    return { files: Object.keys(files).length, megabytes, plan, run, state: await seconds(() => task('state')) };
  } finally {
    await claude.close();
    await rm(folder, { recursive: true });
  }
}

export async function benchTasks() {
  const figures = [];
  for (const amount of FILE_COUNTS) figures.push(await timeTask({ ...NODE_FILES, ...installedFiles(amount) }));
  return figures;
}
