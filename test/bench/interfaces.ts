import { globSync, statSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, spawnCli } from '../support/cli.ts';
import { seconds, succeed } from './timing.ts';

/** Times the evidence brief, which is all our own work, through each interface, on text that npm installed. */

const QUESTION = 'How are retries and timeouts configured?';
const SIZES = { '0.3 MB': 0.3e6, '2 MB': 2e6, '20 MB': 20e6 };

/** Markdown first; type declarations, read as plain text, make up the larger sizes. */
async function copyDocuments(folder, bytes) {
  const options = { cwd: join(ROOT, 'node_modules') };
  const candidates = [
    ...globSync('aws-cdk-lib/*/README.md', options).sort(),
    ...globSync('aws-cdk-lib/*/lib/*.generated.d.ts', options).sort(),
  ];
  await mkdir(folder, { recursive: true });
  let total = 0;
  for (const [index, path] of candidates.map((name) => join(options.cwd, name)).entries()) {
    if (total >= bytes) return;
    total += statSync(path).size;
    await copyFile(path, join(folder, `${index}.${path.endsWith('.md') ? 'md' : 'txt'}`));
  }
}

async function until(check) {
  while (!(await check())) await sleep(20);
}

async function timeSize(bytes) {
  const home = await mkdtemp(join(tmpdir(), 'legwork-bench-'));
  const environment = { LEGWORK_HOME: home, LEGWORK_TOKEN: 'bench' };
  await copyDocuments(join(home, 'documents', 'set'), bytes);
  const cli = await seconds(() =>
    succeed(['research', QUESTION, '--docs', join(home, 'documents', 'set')], environment),
  );

  const server = spawnCli(['serve', '--port', '0', '--json'], environment);
  try {
    await until(() => server.output.stdout);
    const { url } = JSON.parse(server.output.stdout);
    const call = async (path, init) =>
      (await fetch(url + path, { ...init, headers: { authorization: 'Bearer bench' } })).json();
    let id = '';
    const api = await seconds(async () => {
      ({ id } = await call('/runs', {
        method: 'POST',
        body: JSON.stringify({ workflow: 'research', prompt: QUESTION, documents: [{ path: 'set' }] }),
      }));
      await until(async () => (await call(`/runs/${id}`)).endedAt);
    });
    if ((await call(`/runs/${id}`)).status !== 'done') throw new Error('The API run did not succeed.');

    const inbox = await seconds(async () => {
      await writeFile(join(home, 'inbox', 'task.md'), `${QUESTION}\nDocuments: set`);
      await until(() => readFile(join(home, 'outbox', 'task.md')).catch(() => undefined));
    });
    return { cli, api, inbox, verify: await seconds(() => succeed(['verify', id], environment)) };
  } finally {
    server.child.kill();
    await server.finished;
    await rm(home, { recursive: true });
  }
}

export async function benchInterfaces() {
  const figures = {};
  for (const [name, bytes] of Object.entries(SIZES)) figures[name] = await timeSize(bytes);
  return figures;
}
