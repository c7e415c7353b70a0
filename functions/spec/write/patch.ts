import { z } from 'zod';
import {
  type Collection,
  formatId,
  ITEM_FIELDS,
  normaliseId,
  OWNED,
  prefixOf,
  Section,
  Spec,
  type SpecRole,
} from '../../../shared/contracts/spec.ts';
import { hashJson } from '../../../shared/hash.ts';
import { ownPart } from './context.ts';

type Item = { id: string };
export type Patch = Partial<Record<Collection, Item[]>> & { sections: Spec['sections']; remove: string[] };

const COLLECTIONS = Object.keys(ITEM_FIELDS) as Collection[];

export function patchSchema(role: SpecRole): z.ZodType<Patch> {
  const lists = OWNED[role].collections.map((name) => [
    name,
    z.array(z.object({ ...ITEM_FIELDS[name].outline, ...ITEM_FIELDS[name].detail })),
  ]);
  const collections: Record<never, never> = Object.fromEntries(lists);
  return z.object({ ...collections, sections: z.array(Section), remove: z.array(z.string().overwrite(normaliseId)) });
}

function itemsOf(source: Partial<Record<Collection, Item[]>>): Item[] {
  return COLLECTIONS.flatMap((collection) => source[collection] ?? []);
}

function usedIds(spec: Spec): Set<string> {
  return new Set([...itemsOf(spec).map(({ id }) => id), ...spec.retired]);
}

function nextId(prefix: string, used: Set<string>): string {
  const numbers = [...used].filter((id) => prefixOf(id) === prefix).map((id) => Number(id.split('-')[1]));
  return formatId(prefix, numbers.reduce((highest, number) => Math.max(highest, number), 0) + 1);
}

/** What a role may change: its own items and sections, except finished tasks and ADRs that are history. */
export function editableIds(role: SpecRole, spec: Spec): string[] {
  const frozen = new Set(
    [...spec.tasks.filter(({ done }) => done), ...spec.adrs.filter(({ status }) => status !== 'Accepted')].map(
      ({ id }) => id,
    ),
  );
  const { sections: _, ...collections } = ownPart(role, spec);
  return [...itemsOf(collections).map(({ id }) => id), ...OWNED[role].sections].filter((id) => !frozen.has(id));
}

function substanceOf(item: Item): string {
  const {
    id: _id,
    title: _title,
    done: _done,
    status: _status,
    supersedes: _supersedes,
    ...rest
  } = item as Record<string, unknown>;
  return hashJson(rest);
}

/**
 * Settles the IDs of a patch's new items. One that only renames a removed item gets that item's ID back, and one
 * whose ID is retired, or was just taken by a patch written in parallel, gets the next free ID.
 */
function withSettledIds(patch: Patch, seen: Spec, current: Spec): Patch {
  const existing = new Map(itemsOf(seen).map((item) => [item.id, item]));
  const removed = new Map(
    patch.remove.flatMap((id) => existing.get(id) ?? []).map((item) => [substanceOf(item), item.id]),
  );
  const taken = usedIds(current);
  const used = taken.union(new Set(itemsOf(patch).map(({ id }) => id)));
  const renames = new Map<string, string>();

  for (const item of itemsOf(patch).filter(({ id }) => !existing.has(id))) {
    const original = removed.get(substanceOf(item));
    if (original && prefixOf(original) === prefixOf(item.id)) renames.set(item.id, original);
    else if (taken.has(item.id)) renames.set(item.id, nextId(prefixOf(item.id), used));
    used.add(renames.get(item.id) ?? item.id);
  }
  const renamed = JSON.stringify(patch).replace(/\b[A-Z]+-\d{3,}\b/g, (id) => renames.get(id) ?? id);
  return { ...JSON.parse(renamed), remove: patch.remove };
}

function merge<T extends Item>(items: T[], changes: T[], remove: string[], mayChange: (id: string) => boolean): T[] {
  const changed = new Map(changes.map((item) => [item.id, item]));
  const present = new Set(items.map(({ id }) => id));
  const replaced = new Set<string>();

  const kept = items.flatMap((item) => {
    const change = changed.get(item.id);
    if (!mayChange(item.id)) return [item];
    if (!change) return remove.includes(item.id) ? [] : [item];
    // Where an ID stood twice, its replacement stands once.
    if (replaced.has(item.id)) return [];
    replaced.add(item.id);
    return [{ ...item, ...change }];
  });
  return [...kept, ...[...changed.values()].filter(({ id }) => !present.has(id))];
}

/** Applies a patch that was written from `seen`. Changes to anything outside `editable` have no effect. */
export function applyPatch(current: Spec, seen: Spec, written: Patch, editable: string[]): Spec {
  const patch = withSettledIds(written, seen, current);
  const allowed = new Set(editable);
  const mayChange = (id: string): boolean => allowed.has(id);
  const lists = COLLECTIONS.map((name) => [
    name,
    merge<Item>(current[name], patch[name] ?? [], patch.remove, mayChange),
  ]);
  const sections = merge(
    current.sections,
    patch.sections.filter(({ id }) => mayChange(id)),
    [],
    mayChange,
  );

  const next = Spec.parse({ ...current, ...Object.fromEntries(lists), sections });
  return { ...next, retired: [...current.retired, ...usedIds(current).difference(usedIds(next))] };
}

/** A decision that was published is never rewritten: a changed one is superseded, and a removed one deprecated. */
export function keepDecisionHistory(spec: Spec, published: Spec): Spec {
  const used = usedIds(spec);
  const adrs = new Map(spec.adrs.map((adr) => [adr.id, adr]));
  for (const old of published.adrs.filter(({ status }) => status === 'Accepted')) {
    const now = adrs.get(old.id);
    if (!now) adrs.set(old.id, { ...old, status: 'Deprecated' });
    if (!now || now.decision === old.decision) continue;

    const id = nextId('ADR', used);
    used.add(id);
    adrs.set(old.id, { ...old, status: 'Superseded' }).set(id, { ...now, id, supersedes: old.id });
  }
  if (published.adrs.length === 0) return spec;
  const inOrder = [...adrs.values()].sort((left, right) => left.id.localeCompare(right.id, 'en', { numeric: true }));
  return { ...spec, adrs: inOrder, retired: spec.retired.filter((id) => !adrs.has(id)) };
}
