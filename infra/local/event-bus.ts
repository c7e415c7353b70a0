import { randomUUID } from 'node:crypto';
import pRetry from 'p-retry';
import { messageOf } from '../../shared/errors.ts';
import type { Home } from './files.ts';
import type { Template } from './template.ts';

export type BusEvent = { source: string; 'detail-type': string; detail: unknown };
type Invoke = (functionId: string, event: unknown) => Promise<unknown>;

/** The part of EventBridge's pattern language that the stack uses: exact values and prefixes. */
function matches(pattern: unknown, value: unknown): boolean {
  if (Array.isArray(pattern)) {
    return pattern.some((allowed) =>
      typeof allowed === 'object' ? String(value).startsWith(allowed.prefix) : allowed === value,
    );
  }
  const fields = Object(value) as Record<string, unknown>;
  return Object.entries(Object(pattern)).every(([name, inner]) => matches(inner, fields[name]));
}

/** EventBridge and Lambda's asynchronous invocation: the template's rules, two retries, then a dead letter. */
export class EventBus {
  readonly #rules: ReturnType<Template['rules']>;
  readonly #home: Home;
  readonly #invoke: Invoke;

  constructor(template: Template, home: Home, invoke: Invoke) {
    this.#rules = template.rules();
    this.#home = home;
    this.#invoke = invoke;
  }

  async publish(event: BusEvent): Promise<void> {
    const targets = this.#rules
      .filter(({ pattern }) => matches(pattern, event))
      .flatMap(({ functionIds }) => functionIds);
    for (const target of targets) {
      try {
        await pRetry(() => this.#invoke(target, event), { retries: 2, minTimeout: 200 });
      } catch (error) {
        await this.#home.write(
          this.#home.runtime('dead-letters', `${randomUUID()}.json`),
          JSON.stringify({ event, error: messageOf(error) }),
        );
      }
    }
  }
}
