import type { Finding } from '../finding.ts';
import { type Block, blocksUnder, type Document, finding } from '../kiro-spec-kit-document.ts';
import { type Citation, certain, citationsIn, fieldOf, NUMBER } from './citations.ts';
import type { Requirements } from './requirements.ts';
import { danglingCitations, REQUIREMENTS_LABEL, uncited, VALIDATES_LABEL } from './tracing.ts';

type Cite = (text: string | undefined, line: number) => Citation[];
type TraceRow = { citations: Citation[]; hasNoComponent: boolean };

const REQUIREMENT_COLUMN = /^(?:(?:requirements?|reqs?\.?|criteri(?:on|a))(?: ids?| coverage| #)?|要件(?: ?id)?)$/i;
const COMPONENT_COLUMN = /component|コンポーネント/i;
const ID_LIST = `${NUMBER}(?:(?:, ?|,? and | ?[-–] ?)${NUMBER}){0,50}`;
/** Takes the next word too, by which "memory requirements 512 MB" is known for a quantity. */
const MENTION = new RegExp(String.raw`(?:\b(?:requirements?|req\.?) |要件 ?)${ID_LIST}(?: ?[a-z%]{1,8})?`, 'gi');
const LEADING_IDS = /^[\d.,–\- ]+(?=:)/;

export function checkDesign(design: Document, requirements: Requirements): Finding[] {
  const cite: Cite = (text, line) => citationsIn(text ?? '', line, requirements.prefixes);
  const rows = traceRows(design.blocks, cite);
  const traceability = [...blocksUnder(design.blocks, /^[^\p{L}]*(?:requirements? )?traceability/iu)];
  const traces = [
    ...rows.flatMap((row) => row.citations),
    ...traceability.flatMap(({ text, line }) => cite(LEADING_IDS.exec(text)?.[0], line)),
    ...design.blocks.flatMap(({ text, line }) =>
      /^validates/i.test(text) ? [] : cite(fieldOf(text, REQUIREMENTS_LABEL), line),
    ),
  ];
  const properties = design.blocks.flatMap(({ text, line }) => cite(fieldOf(text, VALIDATES_LABEL), line));
  const mentions = design.blocks.flatMap(({ text, line }) => (text.match(MENTION) ?? []).flatMap((m) => cite(m, line)));

  // Prose may speak of another spec's requirements, so a stray mention is only a warning.
  const stated = [...traces, ...properties];
  const statedLines = new Set(stated.map(({ line }) => line));
  const inProse = mentions.filter(({ line }) => !statedLines.has(line));
  // Kiro's "Validates" lines cover only what a property test can, so they alone do not make a design a traced one.
  const isTraced = certain(traces).length > 0;
  const untraced = isTraced ? uncited(requirements, [...stated, ...mentions]) : [];

  return [
    ...danglingCitations('error', design, stated, requirements),
    ...danglingCitations('warning', design, inProse, requirements),
    ...rows.flatMap((row) => missingComponent(design, row)),
    ...untraced.map(({ subject, line }) => {
      const message = `${design.name} traces other requirements but not ${subject}. Name the component that meets it.`;
      return finding('warning', requirements.document, line, message);
    }),
  ];
}

/** The rows of every table that has a column of requirements. */
function traceRows(blocks: Block[], cite: Cite): TraceRow[] {
  const rows: TraceRow[] = [];
  let columns = { requirement: -1, component: -1 };
  let previousLine = -1;
  for (const { text, line } of blocks.filter((block) => block.kind === 'row')) {
    const cells = text.split('|').map((cell) => cell.trim());
    if (line !== previousLine + 1) {
      const requirement = cells.findIndex((cell) => REQUIREMENT_COLUMN.test(cell));
      columns = { requirement, component: cells.findIndex((cell) => COMPONENT_COLUMN.test(cell)) };
    } else if (columns.requirement >= 0) {
      const hasNoComponent = columns.component > columns.requirement && isBlank(cells[columns.component]);
      rows.push({ citations: cite(cells[columns.requirement], line), hasNoComponent });
    }
    previousLine = line;
  }
  return rows;
}

function isBlank(cell = ''): boolean {
  return /^(?:[-–—?]*|tbd|todo)$/i.test(cell);
}

function missingComponent(design: Document, { citations, hasNoComponent }: TraceRow): Finding[] {
  const [first] = certain(citations);
  if (!first || !hasNoComponent) return [];
  const message = `The row for requirement ${first.from} names no component. Name the one that meets it.`;
  return [finding('warning', design, first.line, message)];
}
