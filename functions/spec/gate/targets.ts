import { ID_PREFIXES, normaliseId, SECTION_TITLES, type Spec } from '../../../shared/contracts/spec.ts';
import { COLLECTIONS, itemsOf } from '../write/items.ts';
import { TITLE } from '../write/patch.ts';

const ANY_ID = new RegExp(`\\b(?:${ID_PREFIXES.join('|')})-\\d{1,6}\\b`, 'gi');

/** The IDs in a judge's words, such as "CON-001 (EU only)" or "fr-2, FR-003". */
export function idsIn(text: string): string[] {
  return (normaliseId(text).match(ANY_ID) ?? []).map(normaliseId);
}

/** What one of a judge's targets names in this spec: items, sections by ID or heading, a collection or the title. */
export function resolveTarget(target: string, spec: Spec): string[] {
  const ids = idsIn(target);
  if (ids.length > 0) return ids.filter((id) => itemsOf(spec).some((item) => item.id === id));

  const name = target.trim().toLowerCase();
  if ([TITLE, ...COLLECTIONS].includes(name)) return [name];
  return Object.entries(SECTION_TITLES)
    .filter(([id, heading]) => new RegExp(`\\b(?:${id}|${heading})\\b`, 'i').test(name))
    .map(([id]) => id);
}
