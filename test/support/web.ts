import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { loopback } from './loopback.ts';

const SUBJECTS = [
  'Northfield',
  'Harbourside',
  'Eastmoor',
  'Larkhill',
  'Westgate',
  'Stonebridge',
  'Redcliff',
  'Millbrook',
];
const THINGS = ['storage plant', 'cell factory', 'pilot project', 'test laboratory', 'grid operator', 'recycling line'];
const FACTS = [
  (n) =>
    `reported that its sodium-ion batteries kept ${60 + (n % 40)}% of their capacity after ${1000 + n} cycles of daily use`,
  (n) => `paid $${40 + (n % 90)} per kWh for sodium-ion cells, in an order for ${100 + n} racks of grid storage`,
  (n) =>
    `connected ${10 + n} MWh of sodium-ion storage to the regional grid after ${3 + (n % 20)} months of building work`,
  (n) => `measured a round-trip efficiency of ${80 + (n % 15)}% across ${200 + n} battery modules in cold weather`,
];

export function numberFrom(text) {
  return createHash('sha256').update(text).digest().readUInt32BE();
}

/** Made-up prose, in which no two sentences are alike. */
export function sentences(seed, amount) {
  return Array.from({ length: amount }, (_, index) => {
    const n = numberFrom(`${seed}/${index}`);
    return `The ${SUBJECTS[n % 8]} ${THINGS[(n >>> 3) % 6]} ${FACTS[(n >>> 6) % 4]((n >>> 8) % 9000)}.`;
  });
}

export function article(seed, characters = 2_400, head = '') {
  const paragraphs = Array.from(
    { length: Math.ceil(characters / 600) },
    (_, index) => `<p>${sentences(`${seed}#${index}`, 5).join(' ')}</p>`,
  );
  return `<!doctype html><html><head><title>Sodium-ion storage report ${seed}</title>${head}</head>
<body><nav><a href="/">Home</a></nav><main><h1>Sodium-ion storage</h1>${paragraphs.join('\n')}</main></body></html>`;
}

/** Web sites on loopback. Any path is an article unless `pages` says otherwise. */
export async function webSites({ sites = 2, delayMs = 0, pageCharacters = 2_400 } = {}) {
  const pages = new Map();
  async function handle(request, response) {
    if (delayMs) await sleep(delayMs);
    const scripted = pages.get(request.path);
    const page = typeof scripted === 'function' ? await scripted(request, response) : scripted;
    if (response.headersSent) return;
    const fallback =
      request.path === '/robots.txt' ? { status: 404 } : { body: article(request.path.slice(1), pageCharacters) };
    const { status = 200, type = 'text/html; charset=utf-8', headers, body } = page ?? fallback;
    response.writeHead(status, { 'content-type': type, ...headers }).end(body);
  }
  const servers = await Promise.all(Array.from({ length: sites }, () => loopback(handle)));

  // Two names for this machine make two publishers.
  const url = (path, site = 0) => `http://${site % 2 ? 'localhost' : '127.0.0.1'}:${servers[site % sites].port}${path}`;
  const hitsByQuery = new Map();
  function hitsFor(query) {
    const first = hitsByQuery.size * 5;
    const hit = (index) => ({
      url: url(`/page-${numberFrom(query) % 100_000}-${index}`, first + index),
      title: `Result ${index + 1}`,
    });
    if (!hitsByQuery.has(query)) hitsByQuery.set(query, [0, 1, 2, 3, 4].map(hit));
    return hitsByQuery.get(query);
  }
  return {
    pages,
    url,
    hitsFor,
    fetched: () =>
      servers.flatMap(({ requests }) => requests.map(({ path }) => path)).filter((path) => path !== '/robots.txt'),
    close: () => servers.forEach((server) => void server.close()),
  };
}
