import { z } from 'zod';

/** The version of every stored record. Raise it only with a tested migration. */
export const FORMAT = 1;
export const Format = z.literal(FORMAT);

export const RunId = z.string().regex(/^[0-9a-f]{16}$/, 'must be a run ID of 16 hexadecimal characters');
