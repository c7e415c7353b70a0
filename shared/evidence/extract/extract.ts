import { stripVTControlCharacters } from 'node:util';
import MarkdownIt from 'markdown-it';
import { messageOf } from '../../errors.ts';
import { decodeText } from '../../text.ts';
import { type Block, type Extracted, tidy, Unreadable } from './blocks.ts';
import { extractHtml } from './html.ts';

export type Format = 'markdown' | 'text' | 'html' | 'pdf' | 'word';

const BY_EXTENSION: Record<string, Format> = {
  md: 'markdown',
  markdown: 'markdown',
  mdx: 'markdown',
  txt: 'text',
  text: 'text',
  html: 'html',
  htm: 'html',
  pdf: 'pdf',
  docx: 'word',
};

const BY_MEDIA_TYPE: Record<string, Format> = {
  'text/html': 'html',
  'application/xhtml+xml': 'html',
  'text/markdown': 'markdown',
  'text/plain': 'text',
  'application/pdf': 'pdf',
  'application/vnd.openxmlformats-officedocument.wordprocessingml.document': 'word',
};

export function formatOfName(name: string): Format | undefined {
  return BY_EXTENSION[name.toLowerCase().match(/\.(\w+)$/)?.[1] ?? ''];
}

export function formatOfMediaType(mediaType: string): Format | undefined {
  return BY_MEDIA_TYPE[mediaType];
}

const markdown = new MarkdownIt({ html: true });
const FRONT_MATTER = /^\s*---[ \t]*\n(?=[\w-]+:)[\s\S]{0,4000}?\n---[ \t]*\n/;

function readText(bytes: Buffer, charset?: string): string {
  const text = stripVTControlCharacters(decodeText(bytes, charset)).replace(/\r\n?/g, '\n');
  if (text.includes('\0')) throw new Unreadable('it is not a text file');
  return text;
}

function paragraphsOf(text: string): Block[] {
  return text.split(/\n\s*\n|\n(?=[ \t]*[-*•] )/).map((paragraph) => ({ kind: 'prose', text: tidy(paragraph) }));
}

type Options = { charset?: string; fromWeb?: boolean };

async function extractAs(format: Format, bytes: Buffer, { charset, fromWeb }: Options): Promise<Extracted> {
  switch (format) {
    // The PDF and Word readers are large, and most runs need neither.
    case 'pdf':
      return (await import('./pdf.ts')).extractPdf(bytes);
    case 'word':
      return (await import('./word.ts')).extractWord(bytes);
    case 'html':
      return extractHtml(readText(bytes, charset), { dropMenus: fromWeb });
    case 'markdown':
      return extractHtml(markdown.render(readText(bytes, charset).replace(FRONT_MATTER, '')), { dropMenus: fromWeb });
    case 'text':
      return { blocks: paragraphsOf(readText(bytes, charset)) };
  }
}

export async function extract(format: Format, bytes: Buffer, options: Options = {}): Promise<Extracted> {
  const extracted = await extractAs(format, bytes, options).catch((error: unknown) => {
    throw error instanceof Unreadable ? error : new Unreadable(`it is damaged (${messageOf(error)})`);
  });
  const blocks = extracted.blocks.filter((block) => block.kind === 'page' || block.text !== '');
  if (!blocks.some((block) => block.kind === 'prose' || block.kind === 'code'))
    throw new Unreadable('it holds no text');

  const firstHeading = blocks.find((block) => block.kind === 'heading' && block.level === 1);
  const title = extracted.title ?? (firstHeading?.kind === 'heading' ? firstHeading.text : undefined);
  return { ...extracted, title, blocks };
}
