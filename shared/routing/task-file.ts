import type { Field, Line } from '../task-file/lines.ts';
import { RESEARCH_TITLE } from '../task-file/parse.ts';
import { declaredWorkflow, SPEC_TITLE, saysIfExists } from '../task-file/spec-file.ts';
import { routeByRules } from './route.ts';

const OPENING_LINES = 8;

/** An idea has no use for these, whereas it may well speak of a topic, a strategy or the web. */
const TELLING_LABELS: Field[] = ['depth', 'aiSources'];
const RESEARCH_LABELS: Field[] = [
  ...TELLING_LABELS,
  'topic',
  'strategy',
  'geography',
  'web',
  'allowDomains',
  'blockDomains',
];

function filled(lines: Line[]): Line[] {
  return lines.filter(({ style }) => style !== 'blank');
}

function hasLabel({ field }: Line, labels: Field[]): boolean {
  return field !== undefined && labels.includes(field);
}

/** The workflow that a file names: by a Workflow label, by a setting that only a spec has, or by its title. */
export function namedWorkflow(lines: Line[]): string | undefined {
  const opening = filled(lines).slice(0, OPENING_LINES);
  // The research reader has the message for an empty file.
  if (opening.length === 0) return 'research';
  const declared = declaredWorkflow(opening);
  if (declared) return declared;
  if (saysIfExists(opening)) return 'spec';
  const title = opening.find(({ text }) => SPEC_TITLE.test(text) || RESEARCH_TITLE.test(text));
  return title && (SPEC_TITLE.test(title.text) ? 'spec' : 'research');
}

/** Whether the Topic label comes before any prose, with at most a title above it. */
function leadsWithTopic(lines: Line[]): boolean {
  const body = filled(lines).filter(({ style, field }, index) => index > 0 || style !== 'heading' || field);
  const topicAt = body.findIndex(({ field }) => field === 'topic');
  return topicAt >= 0 && body.slice(0, topicAt).every(({ field }) => field && field !== 'context');
}

/** Weighs a file's research labels against its words. Undefined when it has no labels to go by. */
export function workflowByLabels(lines: Line[], readsAsResearch: boolean): 'research' | 'spec' | undefined {
  const labels = lines.filter((line) => hasLabel(line, RESEARCH_LABELS));
  if (labels.length === 0) return undefined;
  const isTelling = labels.some((line) => hasLabel(line, TELLING_LABELS));
  if (leadsWithTopic(lines) || (isTelling && readsAsResearch)) return 'research';

  const words = lines.filter((line) => !hasLabel(line, RESEARCH_LABELS)).map(({ raw }) => raw);
  if (routeByRules(words.join('\n')).route === 'spec') return 'spec';
  // A "Strategy" heading over prose is a section of the text, and not a mistyped setting.
  const areSections = !readsAsResearch && !isTelling && labels.every(({ style }) => style === 'heading');
  return areSections ? undefined : 'research';
}
