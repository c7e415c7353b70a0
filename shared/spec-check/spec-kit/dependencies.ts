import type { Block } from '../kiro-spec-kit-document.ts';
import type { Dependency, Reference } from '../kiro-spec-kit-ids.ts';

/** Task IDs written one after another, with the text since the list before. */
type List = { before: string; references: Reference[] };

export const TASK_ID = String.raw`T-?\d{1,12}(?:\.\d{1,3}|[a-z])?\b`;

const REFERENCE = new RegExp(String.raw`\b(${TASK_ID})(?: ?(?:[-–—]|\.\.\.?|to|through) ?(${TASK_ID}))?`, 'gi');
const SEPARATOR = /^(?: \([^()]*\))? ?(?:[,/+&]|,? ?and) ?$/i;
const WAITS_FOR = /^:? (?:\([^()]*\) )?(?:(?:all|both|also|is|are) )?(?:depends?(?: on)?|requires?|blocked by):? $/i;
const PRECEDES = /^ (?:\([^()]*\) )?(?:blocks?|before|must (?:complete|come|finish) before) $/i;
const OWN_NEED =
  /(?:\b(?:depends(?: on)?|blocked by):?|\b(?:dependenc(?:y|ies)|deps):|\((?:after|requires)) (?:tasks? )?$/i;
const NOT_OWN_NEED = /\b(?:which|that|not|never|longer|nothing|no) (?:depends|blocked|dependenc)[a-z :]{0,16}$/i;

export function taskReferences(block: Block): Reference[] {
  return listsOf(block).flatMap((list) => list.references);
}

/** Reads "T014 depends on T010-T013" and "T008 blocks T009" anywhere, and "(depends on T012)" in the owner's text. */
export function dependenciesIn(block: Block, owner: string | undefined): Dependency[] {
  const lists = listsOf(block);
  return lists.flatMap((list, position) => {
    const previous = lists[position - 1];
    const next = lists[position + 1];
    // In "T2 depends on T1, T3 depends on T2", the list "T1, T3" ends one statement and starts the next.
    const runsOn = isVerb(next?.before) && list.references.length > 1;
    const objects = runsOn ? list.references.slice(0, -1) : list.references;
    if (previous && isVerb(list.before)) {
      const isShared = isVerb(previous.before) || OWN_NEED.test(previous.before);
      const subjects = isShared ? previous.references.slice(-1) : previous.references;
      return [PRECEDES.test(list.before) ? { tasks: objects, needs: subjects } : { tasks: subjects, needs: objects }];
    }
    if (!owner || !OWN_NEED.test(list.before) || NOT_OWN_NEED.test(list.before)) return [];
    return [{ tasks: [{ from: owner, to: owner, line: block.line }], needs: objects }];
  });
}

function isVerb(text = ''): boolean {
  return WAITS_FOR.test(text) || PRECEDES.test(text);
}

function listsOf({ text, line }: Block): List[] {
  const lists: List[] = [];
  let end = 0;
  for (const match of text.matchAll(REFERENCE)) {
    const [written, from = '', to = from] = match;
    const before = text.slice(end, match.index);
    const reference = { from: taskId(from), to: taskId(to), line };
    const current = lists.at(-1);
    if (current && SEPARATOR.test(before)) current.references.push(reference);
    else lists.push({ before, references: [reference] });
    end = match.index + written.length;
  }
  return lists;
}

export function taskId(written: string): string {
  return `T${written.slice(1).toLowerCase()}`;
}
