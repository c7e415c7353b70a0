import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Template } from '../../infra/local/template.ts';
import { SURVEY } from '../support/documents.ts';
import { eventually, gate, TOPIC, template, world } from '../support/world.ts';

const TASK = `# Research: ${TOPIC}\r\n\r\n**Documents**\r\n- survey.md\r\n`;

async function inbox(options = {}, runtimeOptions = {}) {
  const made = await world({ model: false, ...options });
  await made.write('home/documents/survey.md', SURVEY);
  const api = await made.serve(runtimeOptions);
  const bucket = { name: new Template(template).variable('LEGWORK_BUCKET') };
  const announce = (key) =>
    api.runtime.bus.publish({ source: 'aws.s3', 'detail-type': 'Object Created', detail: { bucket, object: { key } } });
  return {
    ...made,
    api,
    announce,
    async drop(name, body) {
      await made.write(`home/inbox/${name}`, body);
      await announce(`inbox/${name}`);
    },
    settled: async () => Promise.all((await api.get('/runs')).runs.map(({ id }) => api.ended(id))),
    outbox: () => readdir(join(made.home, 'outbox')),
  };
}

describe('the inbox', () => {
  test('a file dropped in the watched folder comes back with its report and exports', async () => {
    const { write, read, home, outbox } = await inbox({ model: true }, { watchInbox: true });
    const task = `${TASK}\r\nOutput: HTML, Word, bundle`;
    await write('home/inbox/task.md', task);

    const answer = await eventually(() => read('home/outbox/task.md'));
    expect(answer.startsWith(`${task}\r\n\r\n# Research Report\r\n`)).toBe(true);
    expect(await outbox()).toEqual(['task.docx', 'task.html', 'task.md', 'task.zip']);
    expect(await readdir(join(home, 'inbox'))).toEqual(['task.md']);
    expect(await read('home/inbox/task.md')).toBe(task);
  });

  test('duplicate events start one run, and a changed file starts a new one', async () => {
    const { write, announce, drop, settled, read } = await inbox();
    await write('home/inbox/task.md', TASK);
    await Promise.all([1, 2, 3].map(() => announce('inbox/task.md')));
    await settled();
    await announce('inbox/task.md');
    expect((await settled()).map(({ attempt }) => attempt)).toEqual([1]);

    await drop('task.md', `${TASK}\r\nDepth: Deep`);
    expect(await settled()).toHaveLength(2);
    expect(await read('home/outbox/task.md')).toContain('· Deep ·');
  });

  test.each([
    ['équipe/étude 1+1 100%.md', 'inbox/équipe/étude 1+1 100%.md'],
    ['équipe/étude 1+1 100%.md', 'inbox/%C3%A9quipe/%C3%A9tude+1%2B1+100%25.md'],
  ])('finds %s from the event key %s', async (name, key) => {
    const { write, announce, settled, read } = await inbox();
    await write(`home/inbox/${name}`, TASK);
    await announce(key);
    await settled();
    expect(await read(`home/outbox/${name}`)).toContain('# Research Report');
  });

  test.each([
    ['empty.md', '\n', 'no topic'],
    ['depth.md', `${TASK}\nDepth: bottomless`, 'Line 6: Depth is "bottomless"'],
    ['lost.md', TASK.replace('survey', 'other'), 'There is no document at'],
    ['again.md', `${TASK}\n# Research Report\n*Generated: today*`, 'already holds a report'],
    ['paper.pdf', '%PDF-1.4', 'Put documents under documents/'],
    ['huge.md', 'x'.repeat(2_000_000), '1 MB at most'],
  ])('%s gets an .error.md and starts nothing', async (name, body, cause) => {
    const { drop, settled, read } = await inbox();
    await drop(name, body);
    expect(await read(`home/outbox/${name.split('.')[0]}.error.md`)).toContain(cause);
    expect(await settled()).toEqual([]);
  });

  test("ignores editors' side files, deleted files and everything outside inbox/", async () => {
    const { drop, announce, write, settled, outbox } = await inbox();
    for (const name of ['.task.md.swp', '~$task.md', 'task.md~', '.DS_Store']) await drop(name, TASK);
    await write('home/documents/task.md', TASK);
    for (const key of ['inbox/gone.md', 'inbox/', 'documents/task.md']) await announce(key);
    expect([await settled(), await outbox()]).toEqual([[], []]);
  });

  test('a failed run gets an .error.md, and the same file again resumes it', async () => {
    const { drop, announce, settled, script, read, outbox } = await inbox({
      model: true,
      script: { planner: () => ({ status: 402 }) },
    });
    await drop('task.md', TASK);
    await settled();
    expect(await read('home/outbox/task.error.md')).toContain('billing limit');

    script.planner = undefined;
    await announce('inbox/task.md');
    expect(await settled()).toMatchObject([{ status: 'failed', attempt: 1 }]);
    await drop('task.md', TASK);
    expect(await settled()).toMatchObject([{ status: 'done', attempt: 2 }]);
    expect(await outbox()).toEqual(['task.md']);
  });

  test('the same file again finds documents added since, and brings back its own report', async () => {
    const { drop, settled, write, read } = await inbox();
    const task = `# Research: ${TOPIC}\nDocuments: set/`;
    await write('home/documents/set/hedges.md', 'The hedge needs cutting.');
    await drop('task.md', task);
    await settled();
    await write('home/documents/set/survey.md', SURVEY);
    await drop('task.md', task);
    expect((await settled()).map(({ status }) => status)).toEqual(['done', 'failed']);

    for (const version of [TASK, `${TASK}Depth: Deep`, TASK]) await drop('other.md', version).then(settled);
    expect(await read('home/outbox/other.md')).toContain('· Moderate ·');
  });

  test('a slow run of an older version does not overwrite the newer report', async () => {
    const held = gate();
    const { drop, settled, read, outbox } = await inbox({
      model: true,
      script: { planner: ({ user }) => (user.includes('older') ? held.opened : undefined) },
    });
    await drop('task.md', `${TASK}\nContext: older`);
    await drop('task.md', `${TASK}\nContext: newer`);
    await eventually(() => read('home/outbox/task.md'));
    held.open();
    const [, older] = await settled();

    expect(await read('home/outbox/task.md')).toContain('Context: newer');
    expect(await outbox()).toContain(`task.${older.id}.md`);
  });

  test('an event that cannot be handled becomes a dead letter', async () => {
    const { drop, write, home } = await inbox();
    await write('home/input', 'a file where the folder should be');
    await drop('task.md', TASK);

    const folder = join(home, '.runtime', 'dead-letters');
    const [letter] = await readdir(folder);
    expect(JSON.parse(await readFile(join(folder, letter))).event.detail.object.key).toBe('inbox/task.md');
  });
});
