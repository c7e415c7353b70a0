import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ANTHROPIC_KEY } from '../support/anthropic-server.ts';
import { loopback } from '../support/loopback.ts';
import { registered } from '../support/repository.ts';
import { calling, isFirstTurn, toolResults } from '../support/task-cast.ts';
import { closing, scratchFolder } from '../support/world.ts';

test('commands find no credential, no home folder and no network, and write only to the workspace', async () => {
  const requested = [];
  const server = closing(
    await loopback(({ path }, response) => {
      requested.push(path);
      response.end();
    }),
  );
  const fetching = (path) => `node -e "fetch('${server.url}${path}').then(() => console.log('reached'))"`;
  const home = await scratchFolder();
  const env = { HOME: home, GIT_TOKENS: '{"example.com": "git-secret"}' };
  const made = await registered({ env, settings: { setup: `${fetching('/setup')} && env > setup-env` } });
  await made.write('private.txt', 'private-text');

  const commands = [
    'env; cat setup-env',
    `ls ${home} ${made.home}`,
    `cat ${made.folder}/private.txt`,
    `touch ${made.folder}/escaped`,
    fetching('/later'),
    'touch inside',
  ];
  let output = '';
  made.script.implementer = (call) => {
    if (isFirstTurn(call)) return calling(['run_commands', { commands }]);
    output = toolResults(call);
    return undefined;
  };
  expect((await made.carryOut()).runs[0].status).toBe('done');

  expect([...output.matchAll(/\[exit code (\d+)\]/g)].map(([, code]) => code === '0')).toEqual([
    true,
    false,
    false,
    false,
    false,
    true,
  ]);
  expect(output).toContain('LEGWORK_JUNIT=');
  for (const secret of [ANTHROPIC_KEY, 'git-secret', 'signature=', 'private-text'])
    expect(output).not.toContain(secret);
  expect(existsSync(join(made.folder, 'escaped'))).toBe(false);
  expect(new Set(requested)).toEqual(new Set(['/setup']));
});

test('without a sandbox the task is refused with the install step, before any code is written', async () => {
  const bin = join(await scratchFolder(), 'bin');
  mkdirSync(bin);
  for (const program of ['git', 'chmod']) {
    symlinkSync(
      process.env.PATH.split(':')
        .map((folder) => join(folder, program))
        .find(existsSync),
      join(bin, program),
    );
  }
  const { carryOut, calls } = await registered({ env: { PATH: bin } });
  const { runs } = await carryOut();

  expect(runs).toMatchObject([
    { status: 'failed', error: { message: expect.stringContaining('sudo apt-get install bubblewrap') } },
  ]);
  expect(calls('implementer')).toEqual([]);
});
