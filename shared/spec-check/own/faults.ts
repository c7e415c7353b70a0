import { prefixOf, type SpecRole } from '../../contracts/spec.ts';
import { findCycles } from '../cycles.ts';
import type { Finding, SpecFiles } from '../finding.ts';
import { ADR_PARTS, hasSubstance } from './fields.ts';
import { type Item, type Mention, readStructure, type Structure } from './structure.ts';

/** `scope` is what a revision may change to mend it: IDs, sections or whole collections. */
export type Fault = Finding & { role: SpecRole; scope: string[] };

export const DOCUMENTS: Record<SpecRole, string> = {
  analyst: 'requirements.md',
  architect: 'architecture.md',
  planner: 'tasks.md',
};
export const FEWEST_ADRS = 3;

type Place = { file: string; line: number };

function roleOfFile(file: string): SpecRole {
  if (/^requirements/i.test(file)) return 'analyst';
  return /^(tasks|traceability)/i.test(file) ? 'planner' : 'architect';
}

function fault({ file, line }: Place, scope: string[], message: string, role = roleOfFile(file)): Fault {
  return { severity: 'error', file, line, message, role, scope };
}

function ofKind({ items }: Structure, ...prefixes: string[]): Item[] {
  return items.filter(({ id }) => prefixes.includes(prefixOf(id)));
}

function says(item: Item, field: string): boolean {
  return hasSubstance(item.fields.get(field) ?? '');
}

function isRetiredAdr(item: Item): boolean {
  return prefixOf(item.id) === 'ADR' && /superseded|deprecated|rejected/i.test(item.fields.get('status') ?? '');
}

/** Prose may name another system's ADR-012 or a T-100 printer, so only a reference field gives an error. */
function danglingFault(mention: Mention): Fault {
  const { id, field, within } = mention;
  const subject = within || 'This line';
  if (field) return fault(mention, [within], `${subject} refers to ${id}, which does not exist.`);
  return { ...fault(mention, [within], `${subject} mentions ${id}, which is not in this spec.`), severity: 'warning' };
}

function idFaults({ items, mentions }: Structure): Fault[] {
  const byId = Map.groupBy(items, ({ id }) => id);
  const duplicates = [...byId.values()].flatMap(([first, ...others]) =>
    others.map((item) =>
      fault(item, [item.id], `${item.id} is defined twice; the first is at ${first?.file} line ${first?.line}.`),
    ),
  );
  // History may name what has since been removed.
  const isHistory = (item: Item): boolean => isRetiredAdr(item) || /^\s*done/i.test(item.fields.get('status') ?? '');
  const kinds = new Set(items.map(({ id }) => prefixOf(id)));
  const dangling = mentions
    .filter(
      ({ id, field, within }) =>
        !byId.has(id) && (field || kinds.has(prefixOf(id))) && !byId.get(within)?.some(isHistory),
    )
    .map(danglingFault);
  return [...duplicates, ...dangling];
}

/** Requirements that no item of this kind lists. The finding stands at the requirement, where a reader can act on it. */
function uncovered(structure: Structure, prefix: string, noun: string, role: SpecRole): Fault[] {
  const links = structure.mentions.filter(
    ({ field, within }) => field === 'requirements' && prefixOf(within) === prefix,
  );
  const covered = new Set(links.map(({ id }) => id));
  return ofKind(structure, 'FR', 'NFR')
    .filter(({ id }) => !covered.has(id))
    .map((item) => fault(item, [`${noun}s`], `${item.id} has no ${noun}: none lists it under Requirements.`, role));
}

const RULES: Record<SpecRole, (structure: Structure, top: Place) => Fault[]> = {
  analyst: (structure, top) => [
    ...(ofKind(structure, 'FR').length === 0 ? [fault(top, [], 'There is no functional requirement.')] : []),
    ...ofKind(structure, 'FR', 'NFR')
      .filter((item) => !says(item, 'acceptance criteria'))
      .map((item) => fault(item, [item.id], `${item.id} has no acceptance criterion.`)),
    ...ofKind(structure, 'NFR')
      .filter(({ fields }) => !/\p{Nd}/u.test(fields.get('measure')?.replace(/\b[A-Z]+-\d{3}\b/g, '') ?? ''))
      .map((item) => fault(item, [item.id], `${item.id} has no measure with a number in it.`)),
  ],
  architect: (structure, top) => {
    const adrs = ofKind(structure, 'ADR').filter((item) => !isRetiredAdr(item));
    const missingParts = (item: Item): string[] => ['status', ...ADR_PARTS].filter((part) => !says(item, part));
    return [
      ...uncovered(structure, 'CMP', 'component', 'architect'),
      ...adrs.flatMap((item) => missingParts(item).map((part) => fault(item, [item.id], `${item.id} has no ${part}.`))),
      ...(adrs.length < FEWEST_ADRS
        ? [fault(top, [], `Only ${adrs.length} of the ${FEWEST_ADRS} ADRs that a spec needs are in force.`)]
        : []),
    ];
  },
  planner: (structure, top) => {
    const tasks = new Map(ofKind(structure, 'T').map((item) => [item.id, item]));
    const links = Map.groupBy(
      structure.mentions.filter(({ field }) => field === 'depends on'),
      ({ within }) => within,
    );
    const cycles = findCycles(
      new Map([...tasks.keys()].map((id) => [id, links.get(id)?.map((link) => link.id) ?? []])),
    );
    return [
      ...uncovered(structure, 'T', 'task', 'planner'),
      ...cycles.map((ids) =>
        fault(
          tasks.get(ids[0] ?? '') ?? top,
          ids,
          `These tasks depend on each other in a cycle: ${[...ids, ids[0]].join(' → ')}.`,
        ),
      ),
      ...(ofKind(structure, 'RISK').length === 0 ? [fault(top, [], 'The plan names no risks.')] : []),
    ];
  },
};

/** Checks the documents that are there. An error fails a gate at any score, and `legwork check` finds the same ones. */
export function findFaults(files: SpecFiles): Fault[] {
  const structure = readStructure(files);
  const byRole = Object.entries(DOCUMENTS).flatMap(([role, path]) => {
    const file = files.get(path)?.name;
    return file === undefined ? [] : RULES[role as SpecRole](structure, { file, line: 1 });
  });
  return [...idFaults(structure), ...byRole];
}
