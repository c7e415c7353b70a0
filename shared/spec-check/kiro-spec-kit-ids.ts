import { findCycles } from './cycles.ts';
import type { Finding } from './finding.ts';
import { type Document, finding } from './kiro-spec-kit-document.ts';

export type Definition = { id: string; line: number };
/** One ID, when `from` and `to` are the same, or a range. */
export type Reference = { from: string; to: string; line: number };
export type Dependency = { tasks: Reference[]; needs: Reference[] };

/** A longer range stands for its two ends, or ranges over all earlier tasks would make the graph quadratic. */
const LONGEST_RANGE = 100;
const LONGEST_CYCLE_SHOWN = 12;

/** Equal for "T1" and "t001", and sorts 1.9 before 1.10. */
export function keyOf(id: string): string {
  return id
    .toUpperCase()
    .replace(/\d+/g, (digits) => digits.padStart(10, '0'))
    .replace(/[- ]/g, '');
}

export function endsOf({ from, to }: Reference): string[] {
  return from === to ? [from] : [from, to];
}

/** The first definition of each ID, by key. */
export function indexOf<T extends Definition>(definitions: T[]): Map<string, T> {
  const index = new Map<string, T>();
  for (const definition of definitions) {
    const key = keyOf(definition.id);
    if (!index.has(key)) index.set(key, definition);
  }
  return index;
}

export function duplicates(document: Document, noun: string, definitions: Definition[]): Finding[] {
  const index = indexOf(definitions);
  return definitions.flatMap((definition) => {
    const first = index.get(keyOf(definition.id)) ?? definition;
    if (first === definition) return [];
    const message = `${noun} ${definition.id} is already defined on line ${first.line}. Give this one its own ID.`;
    return [finding('error', document, definition.line, message)];
  });
}

/** The IDs that references name and nothing defines. Only the ends of a range are named. */
export function undefinedIds(references: Reference[], index: Map<string, Definition>): Definition[] {
  const named = references.flatMap((reference) => endsOf(reference).map((id) => ({ id, line: reference.line })));
  return named.filter(({ id }) => !index.has(keyOf(id)));
}

export function notDefined(subject: string, home: Document): string {
  return `${subject} is not defined in ${home.name}. Correct the ID or define it.`;
}

/** The keys that some reference reaches, directly, by a range, or as a part: "2" reaches 2.1. */
export function reached(keys: string[], references: Reference[]): Set<string> {
  const spans = references
    .map((reference) => [keyOf(reference.from), keyOf(reference.to)].sort())
    .map(([low = '', high = '']) => ({ low, high: `${high}~` }))
    .sort((a, b) => Number(a.low < b.low) - Number(a.low > b.low));
  const found = new Set<string>();
  let highest = '';
  for (const key of keys.toSorted()) {
    for (let span = spans.at(-1); span && span.low <= key; span = spans.at(-1)) {
      if (span.high > highest) highest = span.high;
      spans.pop();
    }
    if (key <= highest) found.add(key);
  }
  return found;
}

export function checkDependencies(document: Document, tasks: Definition[], dependencies: Dependency[]): Finding[] {
  const index = indexOf(tasks);
  const named = dependencies.flatMap((dependency) => [...dependency.tasks, ...dependency.needs]);
  const missing = undefinedIds(named, index).map(({ id, line }) => {
    const message = `A dependency names task ${id}, which does not exist. Correct the ID or add the task.`;
    return finding('error', document, line, message);
  });
  const cycles = findCycles(graphOf(index, dependencies)).map((cycle) => {
    const ids = cycle.flatMap((key) => index.get(key)?.id ?? []);
    const line = dependencies[Number(cycle[1]?.slice(1))]?.needs[0]?.line ?? 1;
    return finding('error', document, line, describeCycle(ids));
  });
  return [...missing, ...cycles];
}

/** Each statement is a node, "#0", between its tasks and their needs. That keeps its line, and the edges few. */
function graphOf(index: Map<string, Definition>, dependencies: Dependency[]): Map<string, string[]> {
  const graph = new Map<string, string[]>([...index.keys()].map((key) => [key, []]));
  const sorted = [...index.keys()].sort();
  const positions = new Map(sorted.map((key, position) => [key, position]));
  const members = (reference: Reference): string[] => {
    const ends = endsOf(reference).map(keyOf);
    const [first, last] = ends.map((key) => positions.get(key));
    if (first === undefined || last === undefined || last - first > LONGEST_RANGE) return ends;
    return sorted.slice(first, last + 1);
  };

  dependencies.forEach(({ tasks, needs }, position) => {
    const waiting = new Set(tasks.flatMap(members));
    for (const key of waiting) graph.get(key)?.push(`#${position}`);
    // A last task that depends on "T001-T030" and is itself T030 means all the others.
    const needed = needs.flatMap((need) => members(need).filter((key) => need.from === need.to || !waiting.has(key)));
    graph.set(`#${position}`, needed);
  });
  return graph;
}

function describeCycle(ids: string[]): string {
  if (ids.length === 1) return `Task ${ids[0]} depends on itself. Remove that dependency.`;
  const shown = ids.length > LONGEST_CYCLE_SHOWN ? [...ids.slice(0, LONGEST_CYCLE_SHOWN), '…'] : ids;
  return `Tasks depend on each other in a cycle: ${[...shown, ids[0]].join(' → ')}. Remove one of these dependencies.`;
}
