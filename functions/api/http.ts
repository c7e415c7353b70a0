import { STATUS_CODES } from 'node:http';
import type { MiddlewareObj } from '@middy/core';
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from 'aws-lambda';
import { z } from 'zod';
import type { Problem } from '../../shared/contracts/api.ts';
import { LIMITS, megabytes } from '../../shared/contracts/limits.ts';
import { ErrorName, type FieldError, InvalidInput, LegworkError } from '../../shared/errors.ts';
import { equalSecrets } from '../../shared/hash.ts';
import { reportable } from '../../shared/lambda/middleware.ts';
import type { Ports } from '../../shared/ports.ts';
import { decodeText } from '../../shared/text.ts';

export type Request = APIGatewayProxyEventV2;
export type Response = APIGatewayProxyStructuredResultV2;

/** A refusal that only HTTP has a word for. */
export class HttpRefusal extends LegworkError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const STATUS_BY_NAME: Record<string, number> = {
  [ErrorName.invalidInput]: 400,
  [ErrorName.notFound]: 404,
  [ErrorName.conflict]: 409,
  [ErrorName.transient]: 503,
};

export function json(statusCode: number, body: unknown, headers: Record<string, string> = {}): Response {
  return { statusCode, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) };
}

function problem(status: number, detail: string, fields: FieldError[] = []): Response {
  const title = STATUS_CODES[status] ?? 'Error';
  const body: Problem = { type: 'about:blank', title, status, detail, ...(fields.length > 0 && { errors: fields }) };
  return json(status, body, {
    'content-type': 'application/problem+json',
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
    ...(status === 503 && { 'retry-after': '2' }),
  });
}

export function errorsToProblems(ports: Ports): MiddlewareObj<Request, Response> {
  return {
    onError: (request): void => {
      const thrown = request.error;
      const { name, message } = reportable(ports, thrown);
      const status = thrown instanceof HttpRefusal ? thrown.status : STATUS_BY_NAME[name];
      request.response = status
        ? problem(status, message, thrown instanceof InvalidInput ? thrown.fields : [])
        : problem(500, `The request failed. The log has the cause under request ${request.context.awsRequestId}.`);
    },
  };
}

export function requireToken(ports: Ports): MiddlewareObj<Request, Response> {
  return {
    before: async ({ event }): Promise<void> => {
      const given = event.headers.authorization?.match(/^Bearer +(\S+) *$/i)?.[1];
      if (!given || !equalSecrets(given, await ports.secrets.apiToken())) {
        throw new HttpRefusal(401, 'Send the API token as "Authorization: Bearer TOKEN".');
      }
    },
  };
}

export function bodyOf(request: Request): Buffer {
  const body = Buffer.from(request.body ?? '', request.isBase64Encoded ? 'base64' : 'utf8');
  if (body.length > LIMITS.requestBytes) {
    throw new HttpRefusal(
      413,
      `A request may be ${megabytes(LIMITS.requestBytes)} at most. Send documents through POST /uploads.`,
    );
  }
  return body;
}

export function jsonBodyOf(request: Request): unknown {
  const text = decodeText(bodyOf(request));
  try {
    return JSON.parse(text.trim() || '{}');
  } catch {
    const message = 'is not valid JSON; send a task file as Content-Type: text/markdown';
    throw new InvalidInput(`body: ${message}`, [{ field: 'body', message }]);
  }
}

export function limit(most: number, fallback: number): z.ZodType<number> {
  const message = `must be a whole number from 1 to ${most}`;
  return z.coerce.number(message).int(message).min(1, message).max(most, message).default(fallback);
}
