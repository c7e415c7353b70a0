import type { Finding } from '../finding.ts';
import { type Block, type Document, finding, sectionsOf, statementOf } from '../kiro-spec-kit-document.ts';
import {
  checkDependencies,
  type Definition,
  duplicates,
  indexOf,
  keyOf,
  notDefined,
  type Reference,
  reached,
  undefinedIds,
} from '../kiro-spec-kit-ids.ts';
import { dependenciesIn, TASK_ID, taskId, taskReferences } from './dependencies.ts';
import type { Spec } from './spec.ts';

type Task = Definition & { head: Block; blocks: Block[] };

const TASK = new RegExp(String.raw`^[^\p{L}\d]{0,4}(?:\[\w{1,8}\] ){0,3}(?:task )?(${TASK_ID})(?![,/]|[-–]T?\d)`, 'iu');
const STORY_NUMBER = String.raw`\d{1,3}[a-z]?(?:\.\d{1,3})?\b`;
const STORIES = new RegExp(
  String.raw`\b(?:US-?|user stor(?:y|ies) )(${STORY_NUMBER})(?:[-–](?:US)?(${STORY_NUMBER}))?` +
    `(?:(?:, | ?[&+] ?| and )(${STORY_NUMBER}))?`,
  'gi',
);
const STORY_LABEL = /\[ ?US[^[\]]{1,80}\]/gi;

export function checkTasks(document: Document, spec: Spec | undefined): Finding[] {
  const tasks = readTasks(document.blocks);
  if (tasks.length === 0) {
    return [finding('warning', document, 1, 'No task with an ID was found. List each like "- [ ] T001 Title".')];
  }
  const owners = new Map(tasks.flatMap(({ id, blocks }) => blocks.map((block) => [block, id] as const)));
  const dependencies = document.blocks.flatMap((block) => dependenciesIn(block, owners.get(block)));
  const inDependencies = new Set(
    dependencies.flatMap((each) => [...each.tasks, ...each.needs]).map(({ from, line }) => `${line} ${from}`),
  );
  // Shorter numbers in prose are more often a name, such as the T5 model, than a task.
  const mentions = document.blocks
    .flatMap(taskReferences)
    .filter(({ from, line }) => /\d{3}/.test(from) && !inDependencies.has(`${line} ${from}`));
  // A heading and the checkbox under it often carry the same ID.
  const listed = tasks.filter(({ head }) => head.checkbox);

  return [
    ...duplicates(document, 'Task', listed.length > 0 ? listed : tasks),
    ...checkDependencies(document, tasks, dependencies),
    ...undefinedIds(mentions, indexOf(tasks)).map(({ id, line }) =>
      finding('warning', document, line, notDefined(`Task ${id}`, document)),
    ),
    ...(spec?.stories.length ? checkStories(document, tasks, spec) : []),
  ];
}

function readTasks(blocks: Block[]): Task[] {
  const candidates = blocks.filter(({ text }) => TASK.test(text));
  const marked = candidates.filter(({ checkbox, kind }) => checkbox || kind === 'heading');
  // Where tasks have checkboxes, a plain line that starts with an ID is a note about that task.
  const heads = new Set(marked.length > 0 ? marked : candidates.filter(isNoNote));
  return sectionsOf(blocks, (block) => heads.has(block)).map((section) => ({
    id: taskId(TASK.exec(section.head.text)?.[1] ?? ''),
    line: section.head.line,
    head: section.head,
    blocks: statementOf(section),
  }));
}

function isNoNote({ text }: Block): boolean {
  return !/^\S+ (?:depends?|blocks?|before|and|must|can)\b/i.test(text);
}

function checkStories(document: Document, tasks: Task[], spec: Spec): Finding[] {
  const index = indexOf(spec.stories);
  const labels = tasks.flatMap(({ head }) => storiesIn(head.text.match(STORY_LABEL)?.join(' ') ?? '', head.line));
  const heads = new Set(tasks.map(({ head }) => head));
  const isPhase = (block: Block): boolean =>
    block.kind === 'heading' && !heads.has(block) && storiesIn(block.text, block.line).length > 0;
  const phases = sectionsOf(document.blocks, isPhase)
    .filter(({ body }) => body.some((block) => heads.has(block)))
    .flatMap(({ head }) => storiesIn(head.text, head.line));

  const references = [...labels, ...phases];
  if (references.length === 0) return [];
  const built = reached([...index.keys()], references);
  const dangling = undefinedIds(references, index).map(({ id, line }) =>
    finding('error', document, line, notDefined(`User story ${id}`, spec.document)),
  );
  const unbuilt = [...index.values()]
    .filter(({ id }) => !built.has(keyOf(id)))
    .map(({ id, line }) =>
      finding('error', spec.document, line, `User story ${id} has no task. Add one labelled [${id}].`),
    );
  return [...dangling, ...unbuilt];
}

function storiesIn(text: string, line: number): Reference[] {
  return [...text.matchAll(STORIES)].flatMap(([, from, to = from, other]) => {
    const first = { from: `US${from}`, to: `US${to}`, line };
    return other ? [first, { from: `US${other}`, to: `US${other}`, line }] : [first];
  });
}
