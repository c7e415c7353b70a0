import type { Finding } from '../finding.ts';
import { type Block, type Document, finding, sectionsOf } from '../kiro-spec-kit-document.ts';
import {
  checkDependencies,
  type Definition,
  type Dependency,
  duplicates,
  indexOf,
  notDefined,
  undefinedIds,
} from '../kiro-spec-kit-ids.ts';
import { type Citation, certain, citationsIn, fieldOf, NUMBER } from './citations.ts';
import type { Requirements } from './requirements.ts';
import { danglingCitations, REQUIREMENTS_LABEL, uncited, VALIDATES_LABEL } from './tracing.ts';

type Task = Definition & { blocks: Block[]; isHeading: boolean };

const TASK = new RegExp(`^(task )?(${NUMBER}[a-z]?)([.):]?)(?: |$)`, 'i');
const DEPENDS_LABEL =
  /(?:^|[(·|.] ?)(?:(?:depends(?: on)?|dependenc(?:y|ies)|blocked by) ?:|depends on(?= (?:task|\d)))/i;
const COVERAGE_SUMMARY = /^requirement \d[^:]{0,200}: (?=tasks? \d)/i;

export function checkTasks(document: Document, requirements: Requirements | undefined): Finding[] {
  const tasks = readTasks(document.blocks);
  const listed = tasks.filter((task) => !task.isHeading);
  const summarised = document.blocks.flatMap((block) => taskIdsAfter(COVERAGE_SUMMARY, block));
  const hasNoTask = tasks.length === 0 && !document.blocks.some((block) => block.checkbox);
  if (hasNoTask) return [finding('warning', document, 1, 'No task was found. List each like "- [ ] 1. Title".')];

  return [
    // A heading and the first checkbox under it often share a number.
    ...duplicates(document, 'Task', listed.length > 0 ? listed : tasks),
    ...checkDependencies(document, tasks, tasks.flatMap(dependenciesOf)),
    ...undefinedIds(summarised, indexOf(tasks)).map(({ id, line }) =>
      finding('error', document, line, notDefined(`Task ${id}`, document)),
    ),
    ...(requirements ? checkTracing(document, requirements) : []),
  ];
}

function readTasks(blocks: Block[]): Task[] {
  const ids = new Map<Block, string>();
  let outermost = Number.POSITIVE_INFINITY;
  for (const block of blocks) {
    const id = taskIdOf(block);
    // A plain 1, 2, 3 indented under a task numbers that task's steps.
    if (!id || (block.checkbox && block.depth > outermost + 1 && !id.includes('.'))) continue;
    if (block.checkbox) outermost = Math.min(outermost, block.depth);
    ids.set(block, id);
  }
  return sectionsOf(blocks, (block) => ids.has(block)).map(({ head, body }) => ({
    id: ids.get(head) ?? '',
    line: head.line,
    blocks: [head, ...body],
    isHeading: head.kind === 'heading',
  }));
}

function taskIdOf(block: Block): string | undefined {
  const [, word, id, punctuation] = TASK.exec(block.text) ?? [];
  if (block.kind === 'heading') return id;
  if (!block.checkbox) return undefined;
  // "[ ] 3 tests pass" is no task 3.
  return word || punctuation || id?.includes('.') ? id : block.ordinal;
}

function dependenciesOf({ id, blocks }: Task): Dependency[] {
  return blocks.flatMap((block) => {
    const needs = taskIdsAfter(DEPENDS_LABEL, block);
    return needs.length > 0 ? [{ tasks: [{ from: id, to: id, line: block.line }], needs }] : [];
  });
}

function taskIdsAfter(label: RegExp, { text, line }: Block): Citation[] {
  const field = fieldOf(text, label)?.split(/requirements?\b/i, 1)[0] ?? '';
  // Anything else, such as "React 18.2" or "None (runs beside 2.1)", is not a list of this file's tasks.
  return /^ ?(?:tasks? )?\d/i.test(field) ? certain(citationsIn(field, line, new Set())) : [];
}

function checkTracing(document: Document, requirements: Requirements): Finding[] {
  const fields = document.blocks.map(({ text, line }) => ({
    text: fieldOf(text, REQUIREMENTS_LABEL) ?? fieldOf(text, VALIDATES_LABEL) ?? '',
    line,
  }));
  const citations = fields.flatMap(({ text, line }) => citationsIn(text, line, requirements.prefixes));
  // "All" is what set-up and test tasks cite. Taken at its word, it would hide every requirement that nobody builds.
  const citesAll = fields.some(({ text }) => /\ball\b|全て|すべて/i.test(text) && !/\d/.test(text));
  const besides = citesAll ? ', except as part of "all"' : '';

  const gaps = uncited(requirements, citations).map(({ subject, line, isWhole }) => {
    const message = `No task cites ${subject}${besides}. Add a task for it, or cite it in the one that builds it.`;
    return finding(isWhole && !citesAll ? 'error' : 'warning', requirements.document, line, message);
  });
  return [...danglingCitations('error', document, citations, requirements), ...gaps];
}
