import { z } from 'zod';
import {
  ITEM_FIELDS,
  normaliseId,
  OWNED,
  prefixOf,
  Section,
  Spec,
  type SpecRole,
  SpecTitle,
} from '../../../shared/contracts/spec.ts';
import { hashJson } from '../../../shared/hash.ts';
import { ownPart } from './context.ts';
import { keepingEveryHolder } from './duplicates.ts';
import { COLLECTIONS, historyIds, type Item, itemsOf, nextId, type Patch, usedIds } from './items.ts';

/** The name by which a finding or a list of editable parts refers to the spec's title. */
export const TITLE = 'title';

export function patchSchema(role: SpecRole): z.ZodType<Patch> {
  const lists = OWNED[role].collections.map((name) => [
    name,
    z.array(z.object({ ...ITEM_FIELDS[name].outline, ...ITEM_FIELDS[name].detail })),
  ]);
  const title = role === 'analyst' ? { title: SpecTitle.optional() } : {};
  const own: Record<never, never> = { ...title, ...Object.fromEntries(lists) };
  return z.object({ ...own, sections: z.array(Section), remove: z.array(z.string().overwrite(normaliseId)) });
}

/** Everything of a role's that has a name: its items, its sections and, for the analyst, the title. */
export function ownIds(role: SpecRole, spec: Spec): string[] {
  const items = itemsOf(ownPart(role, spec)).map(({ id }) => id);
  return [...items, ...OWNED[role].sections, ...(role === 'analyst' ? [TITLE] : [])];
}

export function editableIds(role: SpecRole, spec: Spec): string[] {
  const history = historyIds(spec);
  return ownIds(role, spec).filter((id) => !history.has(id));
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
  const existing = new Set(itemsOf(seen).map(({ id }) => id));
  const written = new Set(itemsOf(patch).map(({ id }) => id));
  // An ID goes back to one item at most, or the two would be merged into one.
  const vacant = new Set(patch.remove).difference(written);
  const taken = usedIds(current);
  const used = taken.union(written);
  const renames = new Map<string, string>();

  for (const item of itemsOf(patch).filter(({ id }) => !existing.has(id))) {
    const original = itemsOf(seen).find(
      (old) => vacant.has(old.id) && prefixOf(old.id) === prefixOf(item.id) && substanceOf(old) === substanceOf(item),
    );
    if (original) {
      renames.set(item.id, original.id);
      vacant.delete(original.id);
    } else if (taken.has(item.id)) {
      renames.set(item.id, nextId(prefixOf(item.id), used));
    }
    used.add(renames.get(item.id) ?? item.id);
  }
  const renamed = JSON.stringify(patch).replace(/\b[A-Z]+-\d{3,}\b/g, (id) => renames.get(id) ?? id);
  return { ...JSON.parse(renamed), title: patch.title, remove: patch.remove };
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
  const allowed = new Set(editable);
  const patch = withSettledIds(keepingEveryHolder(written, seen, current, allowed), seen, current);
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

  const title = mayChange(TITLE) && patch.title ? patch.title : current.title;
  const next = Spec.parse({ ...current, ...Object.fromEntries(lists), title, sections });
  return { ...next, retired: [...current.retired, ...usedIds(current).difference(usedIds(next))] };
}

/** Adds the points that these sections have gained since `seen`. What they say already stays as it is. */
export function extendSections(current: Spec, seen: Spec, written: Spec['sections']): Spec {
  const pointsIn = ({ sections }: Spec, id: string): string[] =>
    sections.find((section) => section.id === id)?.points ?? [];
  const extended = written.map(({ id, points }) => {
    const added = points.filter((point) => !pointsIn(seen, id).includes(point));
    return { id, points: [...new Set([...pointsIn(current, id), ...added])] };
  });
  return { ...current, sections: merge(current.sections, extended, [], () => true) };
}

/** A decision that was published is never rewritten: a changed one is superseded, and a removed one deprecated. */
export function keepDecisionHistory(spec: Spec, published: Spec): Spec {
  const used = usedIds(spec);
  const adrs = new Map(spec.adrs.map((adr) => [adr.id, adr]));
  const twins = spec.adrs.filter((adr) => adrs.get(adr.id) !== adr);
  // An ID that stood twice does not say which decision a change replaces.
  const hadOwnId = ({ id }: Item): boolean => published.adrs.filter((adr) => adr.id === id).length === 1;
  for (const old of published.adrs.filter((adr) => adr.status === 'Accepted' && hadOwnId(adr))) {
    const now = adrs.get(old.id);
    if (!now) adrs.set(old.id, { ...old, status: 'Deprecated' });
    if (!now || now.decision === old.decision) continue;

    const id = nextId('ADR', used);
    used.add(id);
    adrs.set(old.id, { ...old, status: 'Superseded' }).set(id, { ...now, id, supersedes: old.id });
  }
  if (published.adrs.length === 0) return spec;
  const inOrder = [...twins, ...adrs.values()].sort((left, right) =>
    left.id.localeCompare(right.id, 'en', { numeric: true }),
  );
  return { ...spec, adrs: inOrder, retired: spec.retired.filter((id) => !adrs.has(id)) };
}
