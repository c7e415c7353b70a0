import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import {
  Agent,
  type IncomingHttpHeaders,
  type IncomingMessage,
  request,
  type Server,
  type ServerResponse,
} from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ClassicLevel } from 'classic-level';
import { z } from 'zod';
import { BadSetup, messageOf } from '../../shared/errors.ts';
import { equalSecrets } from '../../shared/hash.ts';
import { type Home, hasCode } from './files.ts';
import { listenOnLoopback, type Reply } from './http-server.ts';

const Address = z.object({ url: z.url(), password: z.string() });
type Address = z.infer<typeof Address>;

const PASSWORD_HEADER = 'x-legwork-database';
const PATIENCE_MS = 30_000;

/**
 * DynamoDB for every command that shares a data folder. LevelDB admits one process, so the first to need it serves
 * it to the others, and when that process exits or dies the next request takes it over. Each command still runs its
 * own workflows with its own keys, and none has to wait for another to finish.
 */
export class SharedDatabase {
  readonly #home: Home;
  readonly #agent = new Agent({ keepAlive: true });
  #address: Promise<Address> | undefined;
  #hosted: { server: Server; lock: ClassicLevel; closing: boolean } | undefined;

  constructor(home: Home) {
    this.#home = home;
  }

  async forward(headers: IncomingHttpHeaders, body: Buffer): Promise<Reply> {
    const giveUpAt = Date.now() + PATIENCE_MS;
    for (;;) {
      this.#address ??= this.#findOrHost();
      const address = this.#address;
      try {
        return await this.#send(await address, headers, body);
      } catch (error) {
        // Every write is conditional, so repeating one that did land changes nothing.
        if (this.#address === address && !this.#hosted) this.#address = undefined;
        if (error instanceof BadSetup || Date.now() > giveUpAt) throw error;
        await sleep(20);
      }
    }
  }

  async close(): Promise<void> {
    this.#agent.destroy();
    if (!this.#hosted) return;
    const { server, lock } = this.#hosted;
    this.#hosted.closing = true;
    const closingIdle = setInterval(() => server.closeIdleConnections(), 5);
    await promisify(server.close.bind(server))();
    clearInterval(closingIdle);
    await lock.close();
  }

  async #findOrHost(): Promise<Address> {
    // The system frees this lock when its holder dies, so it cannot go stale.
    const lock = new ClassicLevel(this.#home.runtime('database.lock'));
    try {
      await lock.open();
    } catch (error) {
      const cause = error instanceof Error ? error.cause : error;
      if (!hasCode(cause, 'LEVEL_LOCKED'))
        throw new BadSetup(`The database in ${this.#home.path} cannot be opened: ${messageOf(cause)}`);
      return Address.parse(JSON.parse(await readFile(this.#home.runtime('database.json'), 'utf8')));
    }
    return this.#host(lock);
  }

  async #host(lock: ClassicLevel): Promise<Address> {
    const { default: dynalite } = await import('dynalite');
    const server = dynalite({ path: this.#home.runtime('database'), createTableMs: 0 });
    const hosted = { server, lock, closing: false };
    const password = randomUUID();

    // dynalite takes any credentials and allows any origin, so a web page could otherwise read the runs.
    const [handle] = server.listeners('request');
    server.removeAllListeners('request').on('request', (incoming: IncomingMessage, response: ServerResponse) => {
      if (hosted.closing || !equalSecrets(String(incoming.headers[PASSWORD_HEADER]), password)) {
        incoming.socket.destroy();
        return;
      }
      handle?.call(server, incoming, response);
      // dynalite throws when a client goes away mid-request, which would end this process too.
      incoming.removeAllListeners('error');
    });

    const address = { url: await listenOnLoopback(server), password };
    this.#hosted = hosted;
    await this.#home.write(this.#home.runtime('database.json'), JSON.stringify(address), 0o600);
    return address;
  }

  async #send({ url, password }: Address, headers: IncomingHttpHeaders, body: Buffer): Promise<Reply> {
    const options = { method: 'POST', agent: this.#agent, headers: { ...headers, [PASSWORD_HEADER]: password } };
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      request(url, options, resolve).on('error', reject).end(body),
    );
    // A dead host's port may have gone to another program.
    if (!response.headers['x-amzn-requestid']) throw new Error('Something other than the database answered.');
    return {
      status: response.statusCode ?? 500,
      headers: { 'content-type': response.headers['content-type'] },
      body: await buffer(response),
    };
  }
}
