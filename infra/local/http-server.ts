import { once } from 'node:events';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { BadSetup, messageOf } from '../../shared/errors.ts';

export type Reply = { status: number; headers?: OutgoingHttpHeaders; body?: string | Buffer };
export type Listening = { url: string; close: () => Promise<void> };

/** Listens on loopback only, and returns the server's address. */
export async function listenOnLoopback(server: Server, port = 0): Promise<string> {
  // Closing an idle connection just as a client reuses it would fail that client's request.
  server.keepAliveTimeout = 120_000;
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    throw new BadSetup(`Port ${port} cannot be used (${messageOf(error)}). Choose another with --port.`);
  }
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function serve(answer: (request: IncomingMessage) => Promise<Reply>, port?: number): Promise<Listening> {
  const server = createServer(async (request, response) => {
    const { status, headers, body } = await answer(request).catch(
      (error: unknown): Reply => ({ status: 500, body: messageOf(error) }),
    );
    response.writeHead(status, headers).end(body);
  });
  const close = async (): Promise<void> => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
  return { url: await listenOnLoopback(server, port), close };
}

/** The body, or undefined when it is longer than `maxBytes`. The rest is drained, so that the refusal can be read. */
export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer | undefined> {
  if (Number(request.headers['content-length']) > maxBytes) return undefined;
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request) {
    bytes += chunk.length;
    if (bytes <= maxBytes) chunks.push(chunk);
  }
  return bytes <= maxBytes ? Buffer.concat(chunks) : undefined;
}
