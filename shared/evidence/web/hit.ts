import { z } from 'zod';

/** A search result. */
export const Hit = z.object({
  url: z.string(),
  title: z.string(),
  snippet: z.string().optional(),
  published: z.iso.date().optional(),
});
export type Hit = z.infer<typeof Hit>;
