import type { Spec } from '../contracts/spec.ts';

type Task = Pick<Spec['tasks'][number], 'id' | 'dependsOn' | 'hours'>;

export type Schedule<T> = {
  /** Each stage needs only earlier stages, so its tasks can run side by side. */
  stages: T[][];
  /** Tasks in a dependency cycle or behind one. */
  stuck: T[];
  criticalPath: T[];
};

export function hoursOf(tasks: Task[]): number {
  return Number(tasks.reduce((sum, { hours }) => sum + hours, 0).toFixed(1));
}

export function schedule<T extends Task>(tasks: T[]): Schedule<T> {
  const known = new Set(tasks.map(({ id }) => id));
  const waiting = new Map(tasks.map((task) => [task, new Set(task.dependsOn.filter((id) => known.has(id)))]));
  const edges = [...waiting].flatMap(([task, needs]) => [...needs].map((id) => ({ id, task })));
  const dependants = Map.groupBy(edges, ({ id }) => id);
  const earliest = new Map<T, { start: number; after?: T }>();
  const finishOf = (task: T): number => (earliest.get(task)?.start ?? 0) + task.hours;

  const stages: T[][] = [];
  for (let stage = tasks.filter((task) => waiting.get(task)?.size === 0); stage.length > 0; ) {
    stages.push(stage);
    const next: T[] = [];
    for (const finished of stage) {
      for (const { task } of dependants.get(finished.id) ?? []) {
        if (!waiting.get(task)?.delete(finished.id)) continue;
        if (finishOf(finished) > (earliest.get(task)?.start ?? 0))
          earliest.set(task, { start: finishOf(finished), after: finished });
        if (waiting.get(task)?.size === 0) next.push(task);
      }
    }
    stage = next.sort((left, right) => left.id.localeCompare(right.id, 'en', { numeric: true }));
  }

  const criticalPath: T[] = [];
  let last = stages
    .flat()
    .reduce<T | undefined>((latest, task) => (!latest || finishOf(task) > finishOf(latest) ? task : latest), undefined);
  for (; last; last = earliest.get(last)?.after) criticalPath.push(last);
  return { stages, stuck: tasks.filter((task) => waiting.get(task)?.size !== 0), criticalPath: criticalPath.reverse() };
}
