import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Fetcher } from '../../shared/evidence/web/fetcher.ts';
import { GuardedHttp } from '../../shared/evidence/web/http-get.ts';
import { loopback } from '../support/loopback.ts';
import { webSites } from '../support/web.ts';
import { closing } from '../support/world.ts';

// Every address in this file is a server that the test itself started.

function fetcher(allowed = ['127.0.0.1'], timeoutMs = undefined) {
  return new Fetcher(new GuardedHttp(allowed, timeoutMs), new AbortController().signal);
}

async function site(pages) {
  const web = closing(await webSites({ sites: 1 }));
  for (const [path, page] of Object.entries(pages)) web.pages.set(path, page);
  return web;
}

test('by default a private address is refused, whether it is written out or comes from DNS', async () => {
  const server = closing(await loopback((_, response) => response.end('secret')));
  for (const host of ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]']) {
    await expect(fetcher([]).fetch(`http://${host}:${server.port}/`)).rejects.toThrow('address is private');
  }
  expect(server.requests).toEqual([]);
});

test('each hop of a redirect faces the address check, robots.txt and the domain rules', async () => {
  const inner = closing(await loopback((_, response) => response.end('secret')));
  const to = (location) => ({ status: 302, headers: { location } });
  const web = await site({
    '/robots.txt': { body: 'User-agent: LegworkBot\nDisallow: /closed' },
    '/to-closed': to('/closed'),
    '/to-inner': to(`http://localhost:${inner.port}/`),
    '/to-file': to('file:///nothing'),
    '/loop': to('/loop'),
  });
  await expect(fetcher().fetch(web.url('/to-closed'))).rejects.toThrow('robots.txt forbids');
  await expect(fetcher().fetch(web.url('/to-inner'), (url) => !url.includes('localhost'))).rejects.toThrow(
    'may not use',
  );
  await expect(fetcher().fetch(web.url('/to-file'))).rejects.toThrow('not a web page');
  await expect(fetcher().fetch(web.url('/loop'))).rejects.toThrow('more than 5 times');
  expect([inner.requests, web.fetched().includes('/closed')]).toEqual([[], false]);
});

test('a permitted site cannot redirect to a private address', async () => {
  // An IPv4 address in IPv6 form reaches the same server, but is not on the list.
  const inner = closing(await loopback((_, response) => response.end('secret')));
  const web = await site({
    '/out': { status: 302, headers: { location: `http://[::ffff:127.0.0.1]:${inner.port}/` } },
  });
  await expect(fetcher().fetch(web.url('/out'))).rejects.toThrow('address is private');
  expect(inner.requests).toEqual([]);
});

test('a server error for robots.txt allows nothing', async () => {
  const web = await site({ '/robots.txt': { status: 500 } });
  await expect(fetcher().fetch(web.url('/page'))).rejects.toThrow('500 for its robots.txt');
  expect(web.fetched()).toEqual([]);
});

test('size is limited after decompression, and time until the last byte', async () => {
  const web = await site({
    '/bomb': { headers: { 'content-encoding': 'gzip' }, body: gzipSync(Buffer.alloc(40_000_000, 'a')) },
    '/drip': (_, response) => void response.writeHead(200, { 'content-type': 'text/html' }).write('<p>Never ends'),
  });
  await expect(fetcher().fetch(web.url('/bomb'))).rejects.toThrow('larger than 15 MB');
  await expect(fetcher(undefined, 1_000).fetch(web.url('/drip'))).rejects.toThrow('did not answer within 1 s');
});

test("goes by the response's type and charset", async () => {
  const web = await site({
    '/latin': { type: 'text/plain; charset=ISO-8859-1', body: Buffer.from('Zürich', 'latin1') },
    '/picture.html': { type: 'image/png', body: 'png' },
  });
  expect((await fetcher().fetch(web.url('/latin'))).blocks).toEqual([{ kind: 'prose', text: 'Zürich' }]);
  await expect(fetcher().fetch(web.url('/picture.html'))).rejects.toThrow('its type is image/png');
});

test('backs off when a site answers 429, and asks one host for two pages at a time', async () => {
  const statuses = [429, 429];
  const load = { now: 0, most: 0 };
  async function busy() {
    load.most = Math.max(load.most, ++load.now);
    await sleep(30);
    load.now--;
    return { status: statuses.shift() ?? 200, body: '<p>Here</p>' };
  }
  const web = await site({ '/busy': busy });
  const shared = fetcher();
  const pages = await Promise.all([1, 2, 3, 4, 5, 6].map((number) => shared.fetch(web.url(`/busy?${number}`))));
  expect([pages.length, web.fetched().length, load.most]).toEqual([6, 8, 2]);
});
