import type { Finding } from '../finding.ts';
import {
  ACCEPTANCE_LABEL,
  type Block,
  blocksUnder,
  type Document,
  finding,
  plain,
  RECAP,
  sectionsOf,
  statementOf,
} from '../kiro-spec-kit-document.ts';
import { type Definition, duplicates, keyOf, notDefined } from '../kiro-spec-kit-ids.ts';
import { hasMeasure, noMeasure } from '../kiro-spec-kit-wording.ts';

type Story = Definition & { hasScenario: boolean };
type Statement = Definition & { text: string; isRecap: boolean };
export type Spec = { document: Document; stories: Story[]; statements: Statement[] };

const ID = String.raw`(?:N?FR|SC)-(?:[a-z]{1,12}-?)?\d{1,12}[a-z]?(?:[.-]\d{1,2})?(?![a-z\d])`;
const STATEMENT = new RegExp(String.raw`^[^\p{L}\d]{0,4}(${ID})(?![,/']|[-–](?:N?FR|SC)| (?:and|to|through) )`, 'iu');
const MENTION = new RegExp(String.raw`(?<![\w/])${ID}|(?<=[a-z]-\d{1,4}/)${ID}`, 'gi');
const STORY = /^[^\p{L}]{0,12}(?:user story|story|US)[- #]{0,2}(\d{1,12}[a-z]?(?:\.\d{1,3})?)\b( ?[:–—]| -)?/iu;
const ELSEWHERE = /\b(?:spec|feature)s?[ /#]{1,2}\d{3}|\b\d{3}(?:-[a-z]|'s)|\b(?:removed|superseded|former|dropped)/i;
const WITHDRAWN = /^\W*(?:removed|superseded|withdrawn|deleted)\b/i;

export function readSpec(document: Document): Spec {
  const recaps = blocksUnder(document.blocks, RECAP);
  const isStory = ({ kind, text }: Block): boolean => {
    const match = STORY.exec(text);
    return match !== null && (kind === 'heading' || (kind === 'text' && match[2] !== undefined));
  };
  const storySections = sectionsOf(document.blocks, (block) => isStory(block) && !isRecapOfStory(block, recaps));
  const stories = storySections.map(({ head, body }) => ({
    id: `US${STORY.exec(head.text)?.[1]}`,
    line: head.line,
    hasScenario: hasScenario(body),
  }));

  const statements = sectionsOf(document.blocks, ({ text }) => STATEMENT.test(text)).map((section) => {
    const [label = '', id = ''] = STATEMENT.exec(section.head.text) ?? [];
    const text = statementOf(section)
      .map((block) => block.text)
      .join(' ')
      .slice(label.length);
    const isProse = section.head.kind !== 'heading' && /^ [a-z]/.test(text);
    return { id: id.toUpperCase(), line: section.head.line, text, isRecap: isProse || recaps.has(section.head) };
  });
  return { document, stories, statements };
}

/** A story added after "Edge Cases" is still a story, but notes that are grouped by story are not. */
function isRecapOfStory(block: Block, recaps: Set<Block>): boolean {
  return recaps.has(block) && !/priority/i.test(block.text);
}

function hasScenario(body: Block[]): boolean {
  return body.some(({ text, kind, ordinal }, position) => {
    if (/^(?:scenario[^:]{0,80}: )?given\b/i.test(text) || (kind === 'item' && /\bthen\b/i.test(text))) return true;
    // In any language, scenarios are the story's numbered list.
    if (ordinal) return true;
    if (!ACCEPTANCE_LABEL.test(text)) return false;
    const next = body[position + 1];
    return /: \S/.test(text) || next?.kind === 'item' || next?.kind === 'row' || /^scenario/i.test(next?.text ?? '');
  });
}

export function checkSpec({ document, stories, statements }: Spec): Finding[] {
  const stated = statements.filter((statement) => !statement.isRecap);
  const untestable = stories
    .filter((story) => !story.hasScenario)
    .map(({ id, line }) => {
      const message = `User story ${id} has no acceptance scenario. Add one in Given, When, Then form.`;
      return finding('error', document, line, message);
    });
  const unmeasured = stated
    .filter(({ id, text }) => !id.startsWith('FR') && !hasMeasure(text) && !WITHDRAWN.test(text))
    .map(({ id, line }) => finding('warning', document, line, noMeasure(id)));
  const isUnread = stories.length === 0 && statements.length === 0;
  const unread = 'No user story or requirement was found. Write them like "### User Story 1" and "- **FR-001**: ...".';

  return [
    ...(isUnread ? [finding('warning', document, 1, unread)] : []),
    ...duplicates(document, 'User story', stories),
    ...duplicates(document, 'The ID', stated),
    ...untestable,
    ...unmeasured,
  ];
}

/** Mentions of FR, NFR and SC numbers that the spec does not define. */
export function danglingMentions(document: Document, spec: Spec): Finding[] {
  // FR-003a may be a clause of FR-003, and FR-003 may stand for FR-003a and FR-003b.
  const stems = new Set(spec.statements.map(({ id }) => keyOf(stemOf(id))));
  if (stems.size === 0) return [];

  return document.lines.flatMap(({ number, text }) => {
    const missing = (plain(text).match(MENTION) ?? []).filter((id) => !stems.has(keyOf(stemOf(id))));
    const severity = missing.length > 0 && ELSEWHERE.test(text) ? 'warning' : 'error';
    return missing.map((id) => finding(severity, document, number, notDefined(id.toUpperCase(), spec.document)));
  });
}

function stemOf(id: string): string {
  return /^\D+\d+/.exec(id)?.[0] ?? id;
}
