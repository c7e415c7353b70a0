import type { LedgerClaim } from '../../../shared/contracts/ledger.ts';
import { atLineStart, blockQuote, escapeMarkup, inline } from '../../../shared/report/markdown.ts';
import { type Checked, type CheckedPart, isClaim } from '../check/checked.ts';
import { asLabel } from '../plan/headings.ts';
import { CELL_SEPARATOR } from '../write/statements.ts';
import { type Citations, placeOf } from './citations.ts';

function flagsOf({ mark, verdict, caveat }: Checked): string {
  const flags = [
    mark && `our ${mark}`,
    verdict === 'unchecked' && 'unchecked',
    caveat && `caveat: ${escapeMarkup(caveat)}`,
  ].filter(Boolean);
  return flags.length > 0 ? ` *(${flags.join(', ')})*` : '';
}

function tableRow(cells: string[]): string {
  // Inside a table, even a code span must escape its bars.
  return `| ${cells.map((cell) => cell.replace(/(?<!\\)\|/g, '\\|')).join(' | ')} |`;
}

/** Turns checked statements into Markdown, and keeps each claim's printed form for the ledger. */
export class Typesetter {
  readonly claims: LedgerClaim[] = [];
  readonly #citations: Citations;
  readonly #showCitations: boolean;

  constructor(citations: Citations, showCitations: boolean) {
    this.#citations = citations;
    this.#showCitations = showCitations;
  }

  part({ heading, statements }: CheckedPart): string {
    const blocks = Map.groupBy(
      statements.filter(({ kind }) => kind !== 'gap'),
      ({ block }) => block,
    );
    const texts = [...blocks.values()].map((block) => this.#block(heading, block)).filter(Boolean);
    return texts.reduce((joined, text, index) => {
      const continuesList = text.startsWith('- ') && texts[index - 1]?.startsWith('- ');
      return index === 0 ? text : `${joined}${continuesList ? '\n' : '\n\n'}${text}`;
    }, '');
  }

  #block(section: string, statements: Checked[]): string {
    const [first, ...rows] = statements;
    if (first?.kind === 'quote') return this.#print(section, first, (marks) => this.#quote(first, marks));
    if (first?.kind === 'header') return rows.length > 0 ? this.#table(section, first, rows) : '';

    const sentences = statements.map((statement) =>
      this.#print(section, statement, (marks) => sentence(statement, marks)),
    );
    return `${first?.kind === 'item' ? '- ' : ''}${sentences.join(' ')}`;
  }

  #quote({ text, cites: [id = ''] }: Checked, marks: string): string {
    const passage = this.#citations.passage(id);
    const attribution = [passage.snapshot.title, placeOf(passage)].filter(Boolean).join(', ');
    return `${blockQuote(text)}\n>\n> — ${inline(attribution)}${marks}`;
  }

  #table(section: string, header: Checked, rows: Checked[]): string {
    const columns = header.text.split(CELL_SEPARATOR).map((cell) => escapeMarkup(asLabel(cell)));
    const lines = rows.map((row) =>
      this.#print(section, row, (marks) => {
        const cells = row.text.split(CELL_SEPARATOR.trim()).map(inline);
        // A renderer drops cells past the header's count, and the citations would go with them.
        const leading = columns.slice(1).map((_, index) => cells[index] ?? '');
        const last = cells.slice(leading.length).filter(Boolean).join('; ');
        return tableRow([...leading, `${last}${marks}`.trim()]);
      }),
    );
    return [tableRow(columns), tableRow(columns.map(() => '---')), ...lines].join('\n');
  }

  #print(section: string, statement: Checked, format: (marks: string) => string): string {
    const numbers = this.#citations.cite(statement.cites);
    const citations =
      this.#showCitations && numbers.length > 0 ? ` ${numbers.map((number) => `[${number}]`).join('')}` : '';
    const markdown = format(flagsOf(statement) + citations);

    const { text, cites: passages, verdict, quoted = false, mark, restates, alsoFrom, repairedFrom } = statement;
    if (isClaim(statement) && verdict !== 'remark') {
      this.claims.push({ section, text, markdown, passages, verdict, quoted, mark, restates, alsoFrom, repairedFrom });
    }
    return markdown;
  }
}

function sentence({ text, quoted }: Checked, marks: string): string {
  if (quoted) return `“${inline(text)}”${marks}`;
  const [, body = text, stop = ''] = text.match(/^(.*\P{Sentence_Terminal})(\p{Sentence_Terminal}*)$/su) ?? [];
  return `${atLineStart(inline(body))}${marks}${stop}`;
}
