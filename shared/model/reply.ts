import type { Message } from '@anthropic-ai/sdk/resources/messages';
import { z } from 'zod';
import type { Receipt } from '../agents/paid-call.ts';
import { describeFields, fieldErrors } from '../contracts/parse.ts';
import { BadModelOutput, Refused } from '../errors.ts';
import { type Price, SEARCH_USD, tokenCost, toMicros, toUsd } from '../spend/prices.ts';

export const CACHE_WRITE_FACTOR = 1.25;

export class Truncated extends BadModelOutput {}

/** Throws unless the model finished its turn, or paused it to be continued. */
export function requireUsableStop(message: Message): void {
  switch (message.stop_reason) {
    case 'end_turn':
    case 'stop_sequence':
    case 'pause_turn':
      return;
    case 'max_tokens':
      throw new Truncated('The reply was cut off at its token limit.');
    case 'refusal':
      throw new Refused(`The model declined the request (${message.stop_details?.category ?? 'no reason given'}).`);
    case 'model_context_window_exceeded':
      throw new Refused("The request and its reply did not fit the model's context window.");
    case 'schema_enforcement_failed':
      throw new BadModelOutput('The reply did not follow its schema.');
    case 'tool_use':
      throw new BadModelOutput('The model called a tool that it was not given.');
    default:
      throw new BadModelOutput(`The reply ended for an unknown reason: ${message.stop_reason}.`);
  }
}

export function textOf(content: Message['content']): string {
  return content.map((block) => (block.type === 'text' ? block.text : '')).join('');
}

export function searchQueryOf(content: Message['content']): string | undefined {
  const use = content.find((block) => block.type === 'server_tool_use');
  return z.object({ query: z.string() }).safeParse(use?.input).data?.query;
}

export function jsonOf<T>(content: Message['content'], schema: z.ZodType<T>): T {
  let json: unknown;
  try {
    json = JSON.parse(textOf(content));
  } catch {
    throw new BadModelOutput('The reply was not valid JSON.');
  }
  const result = schema.safeParse(json);
  if (!result.success)
    throw new BadModelOutput(`The reply was malformed. ${describeFields(fieldErrors(result.error))}`);
  return result.data;
}

export function receiptOf({ usage }: Message, price: Price): Receipt {
  // We set no cache breakpoints, but server tools may cache on their own.
  const written = usage.cache_creation_input_tokens ?? 0;
  const read = usage.cache_read_input_tokens ?? 0;
  const billedInput = usage.input_tokens + written * CACHE_WRITE_FACTOR + read * 0.1;
  const searches = usage.server_tool_use?.web_search_requests ?? 0;
  const usd = tokenCost(price, { input: billedInput, output: usage.output_tokens }) + searches * SEARCH_USD.anthropic;
  return {
    costUsd: toUsd(toMicros(usd)),
    tokens: { input: usage.input_tokens + written + read, output: usage.output_tokens },
  };
}
