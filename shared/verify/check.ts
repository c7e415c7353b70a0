import type { Verification } from '../contracts/api.ts';

export type Check = Verification['checks'][number];

/** Each entry is one thing checked: a fault, or false where there is none. */
export function check(name: string, results: (string | false)[]): Check {
  return { name, checked: results.length, faults: results.filter((result) => result !== false) };
}
