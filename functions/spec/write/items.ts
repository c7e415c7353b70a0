import { type Collection, formatId, ITEM_FIELDS, prefixOf, type Spec } from '../../../shared/contracts/spec.ts';

/** The items of a spec or a patch, whatever their kind, and their IDs. */

export type Item = { id: string };
type Lists = Partial<Record<Collection, Item[]>>;
export type Patch = Lists & { title?: string; sections: Spec['sections']; remove: string[] };

export const COLLECTIONS = Object.keys(ITEM_FIELDS) as Collection[];

export function itemsOf(source: Lists): Item[] {
  return COLLECTIONS.flatMap((collection) => source[collection] ?? []);
}

export function usedIds(spec: Spec): Set<string> {
  return new Set([...itemsOf(spec).map(({ id }) => id), ...spec.retired]);
}

export function nextId(prefix: string, used: Set<string>): string {
  const numbers = [...used].filter((id) => prefixOf(id) === prefix).map((id) => Number(id.split('-')[1]));
  return formatId(prefix, numbers.reduce((highest, number) => Math.max(highest, number), 0) + 1);
}

/** Finished tasks and ADRs that are no longer in force, which no role may change. */
export function historyIds({ tasks, adrs }: Spec): Set<string> {
  const history = [...tasks.filter(({ done }) => done), ...adrs.filter(({ status }) => status !== 'Accepted')];
  return new Set(history.map(({ id }) => id));
}
