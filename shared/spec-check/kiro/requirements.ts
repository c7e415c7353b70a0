import type { Finding } from '../finding.ts';
import {
  ACCEPTANCE_LABEL,
  type Block,
  blocksUnder,
  type Document,
  finding,
  RECAP,
  type Section,
  sectionsOf,
  statementOf,
} from '../kiro-spec-kit-document.ts';
import { type Definition, duplicates, indexOf } from '../kiro-spec-kit-ids.ts';
import { hasFigure, hasMeasure, noMeasure } from '../kiro-spec-kit-wording.ts';
import { idOf, NUMBER, parentOf, prefixOf, REQUIREMENT_WORD } from './citations.ts';

type Criterion = Definition & { text: string };
export type Requirement = Definition & { criteria: Criterion[]; needsCriteria: boolean; lacksMeasure: boolean };
export type Requirements = {
  document: Document;
  list: Requirement[];
  /** Requirements and criteria, by key. */
  index: Map<string, Definition>;
  prefixes: Set<string>;
};

const NAMED = new RegExp(
  String.raw`^[^\p{L}]{0,12}(${REQUIREMENT_WORD}|n?fr)[- #]{0,2}(${NUMBER})(?!\d)(\.? ?[:–—]| -)?`,
  'iu',
);
const NUMBERED = new RegExp(`^()(${NUMBER})[.):]? `);
const OWN_NUMBER = /^(?:AC[- ]?)?(\d{1,12}(?:\.\d{1,12}){1,3})[.):]? /i;
const OBLIGATION = /\bshall\b|\bwhen\b.{0,300}\bthen\b/i;
const NON_FUNCTIONAL = /non[- ]?functional|非機能/i;
const SPEED_TITLE = /(?:^|and |& |system )(?:performance|scalability)(?:$| and| &|,| requirements| optimi)/i;

export function readRequirements(document: Document): Requirements {
  const recaps = blocksUnder(document.blocks, RECAP);
  const nonFunctional = blocksUnder(document.blocks, NON_FUNCTIONAL);
  const isHead = (block: Block): boolean => isNamedHead(block) && (block.kind === 'heading' || !recaps.has(block));
  const named = sectionsOf(document.blocks, isHead);
  const sections = named.length > 0 ? named : numberedSections(document.blocks);
  const list = sections.map((section) => requirementOf(section, nonFunctional.has(section.head)));
  const index = indexOf(list.flatMap((requirement) => [requirement, ...requirement.criteria]));
  const prefixes = new Set(list.map(({ id }) => prefixOf(id)).filter(Boolean));
  return { document, list, index, prefixes };
}

/** Leaves out a "Requirement 1" that is only a title over requirements 1.1 and 1.2. */
export function leavesOf(list: Requirement[]): Requirement[] {
  const parents = new Set(list.map(({ id }) => parentOf(id)));
  return list.filter(({ id }) => !parents.has(id));
}

function isNamedHead(block: Block): boolean {
  const match = NAMED.exec(block.text);
  if (!match || block.kind === 'row') return false;
  if (block.kind === 'heading') return true;
  // A listed "Requirement 2: ..." refers to one, where "NFR-2: ..." states one.
  return match[3] !== undefined && (block.kind === 'text' || /^(?:n?fr|req)$/i.test(match[1] ?? ''));
}

/** With bare numbers for headings, only its criteria tell a requirement from "1. Introduction". */
function numberedSections(blocks: Block[]): Section[] {
  const sections = sectionsOf(blocks, (block) => block.kind === 'heading' && NUMBERED.test(block.text));
  return sections.filter(({ body }) => body.some(({ text }) => ACCEPTANCE_LABEL.test(text)));
}

function requirementOf(section: Section, inNonFunctionalPart: boolean): Requirement {
  const { head } = section;
  const [label = '', word = '', number = ''] = NAMED.exec(head.text) ?? NUMBERED.exec(head.text) ?? [];
  const id = idOf(word, number);
  const title = head.text.slice(label.length).trim();
  const body = head.kind === 'item' ? statementOf(section).slice(1) : section.body;
  const criteria = numberCriteria(id, criterionBlocks(body));

  const wording = [title, ...(criteria.length > 0 ? criteria : body).map(({ text }) => text)];
  const isNonFunctional = inNonFunctionalPart || id.startsWith('NFR') || NON_FUNCTIONAL.test(title);
  // An "all" or a "never" can settle a rule of security, but speed and scale need a figure.
  const lacksMeasure = SPEED_TITLE.test(title)
    ? !wording.some(hasFigure)
    : isNonFunctional && !wording.some(hasMeasure);
  const needsCriteria = head.kind !== 'item' && !id.startsWith('NFR') && !OBLIGATION.test(title);
  return { id, line: head.line, criteria, needsCriteria, lacksMeasure };
}

function criterionBlocks(body: Block[]): Block[] {
  const label = body.findIndex(({ text }) => ACCEPTANCE_LABEL.test(text));
  const criteria: Block[] = [];
  let interrupted = false;
  for (const block of body.slice(Math.max(0, label))) {
    const isNumbered = block.ordinal !== undefined || OWN_NUMBER.test(block.text);
    const isListed = label >= 0 && block.kind === 'item' && block !== body[label];
    const isStory = /^(?:user story|objective|as an? )/i.test(block.text);
    const first = criteria[0];
    if (isStory || !(isNumbered || isListed || OBLIGATION.test(block.text))) {
      interrupted ||= first !== undefined && block.kind !== 'item';
      continue;
    }
    const isDetail = first && (block.depth > first.depth + 1 || (first.ordinal && !isNumbered));
    if (isDetail && !OWN_NUMBER.test(block.text)) continue;
    // After a subheading or a note, a list that starts again is about something else.
    if (interrupted && (block.ordinal === '1' || !(isNumbered || OBLIGATION.test(block.text)))) break;
    criteria.push(block);
  }
  return criteria;
}

function numberCriteria(requirement: string, blocks: Block[]): Criterion[] {
  // Markdown shows a list written as "1. 1. 1." as 1, 2, 3.
  const isSelfNumbering = blocks.every((block) => block.ordinal === '1');
  return blocks.map(({ text, line, ordinal }, position) => {
    const own = OWN_NUMBER.exec(text);
    if (own) return { id: idOf(prefixOf(requirement), own[1] ?? ''), line, text: text.slice(own[0].length) };
    return { id: `${requirement}.${isSelfNumbering || !ordinal ? position + 1 : ordinal}`, line, text };
  });
}

export function checkRequirements({ document, list }: Requirements): Finding[] {
  if (list.length === 0) {
    const message = 'No requirement was found, so nothing is traced. Head each one like "### Requirement 1".';
    return [finding('warning', document, 1, message)];
  }
  const findings = leavesOf(list).flatMap(({ id, line, criteria, needsCriteria, lacksMeasure }) => {
    if (needsCriteria && criteria.length === 0) {
      const message = `Requirement ${id} has no acceptance criterion. List at least one under it.`;
      return [finding('error', document, line, message)];
    }
    return lacksMeasure ? [finding('warning', document, line, noMeasure(`Non-functional requirement ${id}`))] : [];
  });
  const repeatedCriteria = list.flatMap(({ criteria }) => duplicates(document, 'Criterion', criteria));
  return [...duplicates(document, 'Requirement', list), ...repeatedCriteria, ...findings];
}
