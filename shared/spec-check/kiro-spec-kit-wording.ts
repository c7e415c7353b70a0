import type { Finding } from './finding.ts';
import { type Document, finding, plain } from './kiro-spec-kit-document.ts';

function anyOf(...words: string[]): string {
  return `(?:${words.join('|')})`;
}

const NAMES = /\b(?:FR|NFR|SC|US|user story|requirement)[- ]?\d[\d.]*|\b(?!x\d)[a-z]+\d+/gi;
const NUMBER = /\d|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty|hundred)\b/i;
const QUANTITY = /\b(?:half|twice|double|single|thousand|million|sub-second|an? (?:second|minute|hour|day|week))\b/i;
const ABSOLUTE = /\b(?:all|every|each|no|none|never|always|only|without|cannot|not|identical|WCAG)\b/i;
const VAGUE = /\b(?:fast|quick|slow|eas[iy]|intuitive|responsive|smooth|scalab|reliab|efficient|friendly|satisf)/i;

export function hasFigure(text: string): boolean {
  const wording = text.replace(NAMES, '');
  return NUMBER.test(wording) || QUANTITY.test(wording);
}

/** "No password is stored in plain text" can be counted without a figure, but "fast for all users" cannot. */
export function hasMeasure(text: string): boolean {
  return hasFigure(text) || (ABSOLUTE.test(text) && !VAGUE.test(text));
}

export function noMeasure(subject: string): string {
  return `${subject} states no figure to measure it by. Add a number, a limit or a percentage.`;
}

const QUESTION = /\[ ?needs[ _-]clarification ?[:–—-](?! ?(?:specific question|\.\.\.))/i;
const MARKER = /\[ ?needs[ _-]clarification ?\]/i;
const ABOUT_MARKERS = /\b(?:no|none|all|any|each|zero|resolved|mark|markers?|items?|remain(?:s|ing)?|unknowns)\b/i;

/** Only the templates' own wording counts, because specs use brackets for links, labels and routes as well. */
const TEMPLATE_PHRASE = anyOf(
  'feature name|###-feature(?:-name)?|brief title|initial state|expected outcome|boundary condition|error scenario',
  'entity ?[12]|response/action|component name|domain/layer name|specific (?:value|workflows)|target users',
  '(?:describe (?:this|the main) user|describe how this can|explain the value|add more user stor)[^\\]]{0,200}',
  '(?:specific capability|key interaction|data requirement|behavior|domain-specific|if applicable), e\\.g[^\\]]{0,200}',
  '(?:measurable|user satisfaction|business) metric[^\\]]{0,200}',
  '(?:what it represents|extract from feature spec|gates determined|assumption about)[^\\]]{0,200}',
  '(?:brief description of what|how to verify this story|document the selected structure)[^\\]]{0,200}',
  'e\\.g\\., (?:4th project|repository pattern|[^\\]]{0,200}or needs clarification)',
);
const TEMPLATE_VARIABLE = anyOf(
  'INTRODUCTION|ROLE|CAPABILITY|BENEFIT|PROJECT_DESCRIPTION|REQUIREMENT_(?:IDS|AREA_\\d)|DETAIL_ITEM_\\d',
  '(?:MAJOR_|SUB_)?(?:NUMBER|TASK_DESCRIPTION|TASK_SUMMARY)',
);
const TEMPLATE_WORD = anyOf(
  'date|feature|title|role|benefit|event|system|response|trigger|precondition|condition|action',
  'language|framework|endpoint|entity|service',
);
const CERTAIN = new RegExp(`\\[${TEMPLATE_PHRASE}\\](?![(\\[])|\\bTXXX\\b|"\\$ARGUMENTS"`, 'i');
const LIKELY = new RegExp(`(?<= )\\[${TEMPLATE_WORD}\\](?![(\\[/:])|\\{\\{${TEMPLATE_VARIABLE}\\}\\}`, 'i');

/** Open questions and template text, at most one finding a line. */
export function unfinishedText(document: Document): Finding[] {
  return document.lines.flatMap(({ number, text }) => {
    const prose = plain(text.replace(/`[^`]*`/g, ''));
    const certain = CERTAIN.exec(prose);
    if (!certain && (QUESTION.test(plain(text)) || isBareMarker(prose))) {
      const message = 'A NEEDS CLARIFICATION marker is unresolved. Replace it with the answer.';
      return [finding('error', document, number, message)];
    }
    // In quotation marks, a bracketed word is usually a slot in a message that the product shows.
    const placeholder = certain ?? LIKELY.exec(prose.replace(/"[^"]*"/g, ''));
    if (!placeholder) return [];
    const message = `The template placeholder ${placeholder[0]} is not filled in. Replace or remove it.`;
    return [finding(certain ? 'error' : 'warning', document, number, message)];
  });
}

/** The templates' checklists say such things as "No [NEEDS CLARIFICATION] markers remain", which ask nothing. */
function isBareMarker(prose: string): boolean {
  if (/^[^:]{1,40}: NEEDS CLARIFICATION(?:$| ?[(:–—-])/i.test(prose)) return !/resolved/i.test(prose);
  if (MARKER.test(prose) && /\b(?:MUST|SHALL)\b/.test(prose)) return true;
  const isMarked = MARKER.test(prose) || /: .*NEEDS CLARIFICATION/.test(prose.slice(0, 300));
  return isMarked && !ABOUT_MARKERS.test(prose);
}
