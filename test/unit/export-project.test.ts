import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportVersion } from '../../cli/export-project.ts';
import { scratchFolder } from '../support/world.ts';

async function exported(first) {
  const root = await scratchFolder();
  const publish = (files) => exportVersion({ slug: 'habits', files }, root);
  const { folder } = await publish(first);
  async function contents(subfolder = '') {
    const names = (await readdir(join(folder, subfolder))).filter((name) => name.includes('.md'));
    const texts = await Promise.all(names.map((name) => readFile(join(folder, subfolder, name), 'utf8')));
    return Object.fromEntries(names.map((name, index) => [name, texts[index]]));
  }
  return { publish, contents, edit: (name, text) => writeFile(join(folder, name), text) };
}

test('an untouched .new file is replaced, and an edited one is kept', async () => {
  const { publish, contents, edit } = await exported({ 'tasks.md': 'one' });
  await edit('tasks.md', 'mine');
  await publish({ 'tasks.md': 'two' });
  await publish({ 'tasks.md': 'three' });
  expect(await contents()).toEqual({ 'tasks.md': 'mine', 'tasks.md.new': 'three' });

  await edit('tasks.md.new', 'half merged');
  await publish({ 'tasks.md': 'four' });
  await publish({ 'tasks.md': 'five' });
  expect(await contents()).toEqual({ 'tasks.md': 'mine', 'tasks.md.new': 'half merged', 'tasks.md.new.2': 'five' });
});

test('a retitled ADR stays one file, with any edits', async () => {
  const { publish, contents, edit } = await exported({ 'adrs/ADR-001-old.md': 'a', 'adrs/ADR-002-old.md': 'b' });
  await edit('adrs/ADR-002-old.md', 'mine');
  const retitled = { 'adrs/ADR-001-fresh.md': 'A', 'adrs/ADR-002-fresh.md': 'B' };
  await publish(retitled);
  await publish(retitled);
  expect(await contents('adrs')).toEqual({
    'ADR-001-fresh.md': 'A',
    'ADR-002-fresh.md': 'mine',
    'ADR-002-fresh.md.new': 'B',
  });
});
