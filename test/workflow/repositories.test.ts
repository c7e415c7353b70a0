import { expect, test } from 'vitest';
import { served, template, world } from '../support/world.ts';

const register = (api, settings) =>
  api.request('/repositories/shop', {
    method: 'PUT',
    body: JSON.stringify({ url: 'https://git.example/shop.git', test: 'true', ...settings }),
  });

test.each([
  [{ url: 'https://ada:secret@git.example/shop.git' }, 'url'],
  [{ url: '--upload-pack=true' }, 'url'],
  [{ url: 'ext::true' }, 'url'],
  [{ base: '--all' }, 'base'],
  [{ test: ' ' }, 'test'],
])('%j is refused, and nothing is stored', async (settings, field) => {
  const { api } = await served();
  const response = await register(api, settings);

  expect([response.status, (await response.json()).errors]).toMatchObject([400, [{ field }]]);
  expect(await api.get('/repositories')).toEqual({ repositories: [] });
});

test('a task cannot be started around the queue, or depend on one that does not exist', async () => {
  const { api } = await served();
  await register(api);

  expect((await api.post('/runs', { workflow: 'task', repository: 'shop', task: 'FEAT-001' })).status).toBe(400);
  expect((await api.post('/repositories/shop/tasks', { request: 'Add it', dependsOn: ['FEAT-9'] })).status).toBe(400);
  expect((await api.post('/repositories/other/run', {})).status).toBe(404);
  expect(await api.get('/repositories/shop/tasks')).toEqual({ tasks: [] });
});

test('a deployment without the workflow says so', async () => {
  const without = JSON.parse(JSON.stringify(template).replaceAll('LEGWORK_QUEUE_MACHINE', 'UNUSED'));
  const response = await register(await (await world()).serve({ template: without }));

  expect([response.status, (await response.json()).detail]).toEqual([501, 'This deployment leaves tasks out.']);
});
