import { prefixOf, type Spec } from '../../../shared/contracts/spec.ts';
import { hashJson } from '../../../shared/hash.ts';
import { COLLECTIONS, type Item, itemsOf, nextId, type Patch, usedIds } from './items.ts';

/** A patch names items by ID, so it cannot say which of two holders of one ID it means. Neither may be lost. */

type Named = Item & { title?: string; text?: string; choice?: string };

function nameOf({ title, text, choice }: Named): string | undefined {
  return (title ?? text ?? choice)?.toLowerCase();
}

function withoutCopies(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [hashJson(item), item])).values()];
}

/** The holders of a shared ID for which the patch has no successor. Undefined if it leaves that ID alone. */
function holdersLeftOut(id: string, holders: Item[], candidates: Item[], isRemoved: boolean): Item[] | undefined {
  const unmatched = new Set(candidates);
  const leftOut: Item[] = [];
  for (const holder of holders) {
    const successor = [...unmatched].find((item) => nameOf(item) === nameOf(holder));
    if (successor) unmatched.delete(successor);
    else leftOut.push(holder);
  }
  const isReworded = [...unmatched].some((item) => item.id === id);
  if (!isRemoved && !isReworded && leftOut.length === holders.length) return undefined;
  // A new name under the old ID is a successor only when there is one holder that it could be.
  return isReworded && leftOut.length === 1 ? [] : leftOut;
}

/** Completes a patch, so that each holder of a shared ID that it touches is written, under an ID of its own. */
export function keepingEveryHolder(patch: Patch, seen: Spec, current: Spec, editable: Set<string>): Patch {
  const existing = new Set(itemsOf(seen).map(({ id }) => id));
  const used = usedIds(current).union(new Set(itemsOf(patch).map(({ id }) => id)));
  const completed = { ...patch, remove: [...patch.remove] };

  for (const collection of COLLECTIONS) {
    const written = withoutCopies(patch[collection] ?? []).filter(({ id }) => editable.has(id) || !existing.has(id));
    const byId = Map.groupBy<string, Item>(seen[collection], ({ id }) => id);
    const restored: Item[] = [];
    for (const [id, holders] of byId) {
      if (holders.length === 1 || !editable.has(id)) continue;
      const candidates = written.filter((item) => item.id === id || !existing.has(item.id));
      const leftOut = holdersLeftOut(id, withoutCopies(holders), candidates, patch.remove.includes(id));
      if (!leftOut) continue;
      restored.push(...leftOut);
      // Every holder now has a successor, so the old ones go even if none of them keeps the ID.
      completed.remove.push(id);
    }

    const given = new Set<string>();
    completed[collection] = [...written, ...restored].map((item) => {
      const id = given.has(item.id) ? nextId(prefixOf(item.id), used) : item.id;
      given.add(id);
      used.add(id);
      return { ...item, id };
    });
  }
  return completed;
}
