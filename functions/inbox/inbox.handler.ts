import { z } from 'zod';
import { entryPoint } from '../../shared/lambda/entry-point.ts';
import { backgroundFunction } from '../../shared/lambda/middleware.ts';
import { INBOX } from '../../shared/storage/layout.ts';
import { receive } from './receive.ts';

const ObjectCreated = z.object({ detail: z.object({ object: z.object({ key: z.string().startsWith(INBOX) }) }) });

export const handler = entryPoint((ports) =>
  backgroundFunction(ports).handler((event) => receive(ports, ObjectCreated.parse(event).detail.object.key)),
);
