import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Spec, SpecRole } from '../../contracts/spec.ts';
import { adrPath, renderAdr, renderArchitecture } from './architecture.ts';
import { renderRequirements } from './requirements.ts';
import { renderTasks, renderTraceability } from './tasks.ts';

/** Documents by their path in a project's folder. */
export type Files = Record<string, string>;

function adrFiles(spec: Spec): Files {
  const files: Files = {};
  for (const adr of spec.adrs) {
    // Two ADRs with one ID and title must both be rendered, or the gate could not see the duplicate.
    const path = adrPath(adr);
    files[path] = [files[path], renderAdr(adr, spec)].filter(Boolean).join('\n\n');
  }
  return files;
}

const RENDERERS: Record<SpecRole, (spec: Spec) => Files> = {
  analyst: (spec) => ({ 'requirements.md': renderRequirements(spec) }),
  architect: (spec) => ({ 'architecture.md': renderArchitecture(spec), ...adrFiles(spec) }),
  planner: (spec) => ({ 'tasks.md': renderTasks(spec), 'traceability.md': renderTraceability(spec) }),
};

export function renderFiles(spec: Spec, roles: readonly SpecRole[] = ['analyst', 'architect', 'planner']): Files {
  const entries = roles.flatMap((role) => Object.entries(RENDERERS[role](spec)));
  return Object.fromEntries(entries.map(([path, text]) => [path, `${text}\n`]));
}

export function diffFiles(before: Files, after: Files): string {
  const changed = [...new Set([...Object.keys(after), ...Object.keys(before)])].filter(
    (path) => before[path] !== after[path],
  );
  const patches = changed.map((path) => {
    const [from, to] = [path in before ? `a/${path}` : '/dev/null', path in after ? `b/${path}` : '/dev/null'];
    return createTwoFilesPatch(from, to, before[path] ?? '', after[path] ?? '', undefined, undefined, {
      context: 2,
      headerOptions: FILE_HEADERS_ONLY,
    });
  });
  return patches.join('');
}
