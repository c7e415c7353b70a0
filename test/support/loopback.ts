import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

/** A server on loopback that keeps each request it gets. */
export async function loopback(handle, address = '127.0.0.1') {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = await buffer(incoming).catch(() => Buffer.alloc(0));
    const url = new URL(incoming.url, 'http://loopback');
    const request = {
      method: incoming.method,
      path: url.pathname,
      query: url.searchParams,
      headers: incoming.headers,
      body,
    };
    requests.push(request);
    await handle(request, response);
  });
  server.keepAliveTimeout = 120_000;
  await once(server.listen(0, address), 'listening');
  const { port } = server.address();
  return {
    port,
    url: `http://${address.includes(':') ? `[${address}]` : address}:${port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

export function sendJson(response, status, body, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}
