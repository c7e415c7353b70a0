import type { Task } from '../../../shared/contracts/tasks.ts';
import { findCycles } from '../../../shared/spec-check/cycles.ts';

export type Decision = { task: Task } | { pause: string } | { completed: true };

/** Which task runs next: an unfinished one, then a retry, then the first whose dependencies are done. */
export function nextTask(tasks: Task[]): Decision {
  const waiting = tasks.filter(({ status }) => status === 'approved' || status === 'in_progress');
  const unfinished = tasks.filter(({ status }) => status !== 'done');
  const cycle = findCycles(new Map(unfinished.map(({ id, dependsOn }) => [id, dependsOn]))).find((ids) =>
    waiting.some(({ id }) => ids.includes(id)),
  );
  if (cycle) return { pause: `These tasks depend on each other in a cycle: ${[...cycle, cycle[0]].join(' → ')}.` };

  const done = new Set(tasks.filter(({ status }) => status === 'done').map(({ id }) => id));
  const ready = waiting.filter(({ dependsOn }) => dependsOn.every((id) => done.has(id)));
  const task =
    ready.find(({ status }) => status === 'in_progress') ?? ready.find(({ attempts }) => attempts > 0) ?? ready[0];
  if (task) return { task };

  const held = waiting.map(
    ({ id, dependsOn }) => `${id} waits for ${dependsOn.filter((other) => !done.has(other)).join(', ')}`,
  );
  return held.length > 0 ? { pause: `${held.slice(0, 10).join('; ')}.` } : { completed: true };
}
