import {
  Document,
  ExternalHyperlink,
  HeadingLevel,
  type IParagraphOptions,
  Packer,
  Paragraph,
  type ParagraphChild,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
} from 'docx';
import type { Token } from 'markdown-it';
import { isWebUrl } from '../evidence/urls.ts';
import { reportMarkdown } from './html.ts';

const CODE_FONT = 'Consolas';
const QUOTE_INDENT = { left: 480 };

function runsOf(inline: Token, isHeader = false): ParagraphChild[] {
  const runs: ParagraphChild[] = [];
  const style = { bold: isHeader, italics: false };
  let href = '';

  for (const token of inline.children ?? []) {
    const opens = token.nesting === 1;
    if (token.tag === 'strong') style.bold = opens;
    else if (token.tag === 'em') style.italics = opens;
    else if (token.tag === 'a') href = opens ? String(token.attrGet('href')) : '';
    else if (token.type === 'citation') runs.push(new TextRun(`[${token.content}]`));
    else if (token.type === 'softbreak') runs.push(new TextRun(' '));
    else if (token.type === 'code_inline') runs.push(new TextRun({ text: token.content, font: CODE_FONT }));
    else if (isWebUrl(href)) {
      runs.push(
        new ExternalHyperlink({ link: href, children: [new TextRun({ text: token.content, style: 'Hyperlink' })] }),
      );
    } else
      runs.push(
        new TextRun({ text: href ? `${token.content} (${decodeURIComponent(href)})` : token.content, ...style }),
      );
  }
  return runs;
}

function codeParagraph(code: string): Paragraph {
  const lines = code.trimEnd().split('\n');
  const children = lines.map(
    (text, index) => new TextRun({ text, font: CODE_FONT, size: 18, break: index > 0 ? 1 : 0 }),
  );
  return new Paragraph({ children, indent: QUOTE_INDENT });
}

function tableOf(rows: Token[][]): Table {
  const tableRows = rows.map((cells, index) => {
    const children = cells.map(
      (cell) => new TableCell({ children: [new Paragraph({ children: runsOf(cell, index === 0) })] }),
    );
    return new TableRow({ children, ...(index === 0 && { tableHeader: true }) });
  });
  return new Table({ rows: tableRows, width: { size: 100, type: WidthType.PERCENTAGE } });
}

function layoutWithin(open: string[]): IParagraphOptions {
  if (open.includes('h1')) return { heading: HeadingLevel.TITLE };
  if (open.includes('h2')) return { heading: HeadingLevel.HEADING_1 };
  if (open.includes('li')) return { bullet: { level: 0 } };
  return open.includes('blockquote') ? { indent: QUOTE_INDENT } : {};
}

export function toWord(report: string, title: string): Promise<Buffer> {
  const children: (Paragraph | Table)[] = [];
  const open: string[] = [];
  let rows: Token[][] = [];

  for (const token of reportMarkdown.parse(report, {})) {
    if (token.nesting === 1) open.push(token.tag);
    if (token.nesting === -1) open.pop();

    if (token.type === 'table_open') rows = [];
    else if (token.type === 'tr_open') rows.push([]);
    else if (token.type === 'table_close') children.push(tableOf(rows), new Paragraph({}));
    else if (token.type === 'fence') children.push(codeParagraph(token.content));
    else if (token.type === 'inline' && open.includes('table')) rows.at(-1)?.push(token);
    else if (token.type === 'inline') children.push(new Paragraph({ ...layoutWithin(open), children: runsOf(token) }));
  }

  const body = { run: { font: 'Calibri', size: 22 }, paragraph: { spacing: { after: 120 } } };
  return Packer.toBuffer(
    new Document({ title, creator: 'Legwork', styles: { default: { document: body } }, sections: [{ children }] }),
  );
}
