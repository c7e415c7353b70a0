type Graph = Map<string, string[]>;
type Visit = { id: string; order: number; lowest: number; nextEdge: number; position: number };

/**
 * One cycle for each group of IDs that depend on one another. Each ID in it depends on the next, and the last on the
 * first, which is the group's earliest key. Dependencies on unknown IDs are ignored.
 */
export function findCycles(dependencies: Map<string, string[]>): string[][] {
  const groups = stronglyConnected(dependencies);
  const searched = new Set<Set<string>>();
  const cycles: string[][] = [];
  for (const id of dependencies.keys()) {
    const group = groups.get(id);
    if (!group || searched.has(group)) continue;
    searched.add(group);
    const cycle = shortestCycle(id, group, dependencies);
    if (cycle) cycles.push(cycle);
  }
  return cycles;
}

/** Each ID's group, by Tarjan's algorithm. The path is a list because a long chain would overflow the call stack. */
function stronglyConnected(graph: Graph): Map<string, Set<string>> {
  const groups = new Map<string, Set<string>>();
  const visits = new Map<string, Visit>();
  const ungrouped: Visit[] = [];
  const path: Visit[] = [];

  const enter = (id: string): void => {
    const order = visits.size;
    const visit = { id, order, lowest: order, nextEdge: 0, position: ungrouped.length };
    visits.set(id, visit);
    ungrouped.push(visit);
    path.push(visit);
  };

  const leave = (visit: Visit): void => {
    path.pop();
    const parent = path.at(-1);
    if (parent) parent.lowest = Math.min(parent.lowest, visit.lowest);
    if (visit.lowest < visit.order) return;
    const group = new Set(ungrouped.splice(visit.position).map((member) => member.id));
    for (const id of group) groups.set(id, group);
  };

  for (const root of graph.keys()) {
    if (!visits.has(root)) enter(root);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const next = graph.get(visit.id)?.[visit.nextEdge++];
      if (next === undefined) {
        leave(visit);
      } else if (graph.has(next) && !groups.has(next)) {
        const seen = visits.get(next);
        if (seen) visit.lowest = Math.min(visit.lowest, seen.order);
        else enter(next);
      }
    }
  }
  return groups;
}

function shortestCycle(start: string, group: Set<string>, graph: Graph): string[] | undefined {
  // A Map visits keys added during iteration, so it is also the queue of this breadth-first search.
  const reachedFrom = new Map<string, string | undefined>([[start, undefined]]);
  for (const id of reachedFrom.keys()) {
    for (const next of graph.get(id) ?? []) {
      if (next === start) return pathTo(id, reachedFrom);
      if (group.has(next) && !reachedFrom.has(next)) reachedFrom.set(next, id);
    }
  }
  return undefined;
}

function pathTo(end: string, reachedFrom: Map<string, string | undefined>): string[] {
  const path: string[] = [];
  for (let id: string | undefined = end; id !== undefined; id = reachedFrom.get(id)) path.push(id);
  return path.reverse();
}
