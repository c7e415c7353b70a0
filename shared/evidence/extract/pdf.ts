import { extractText, getDocumentProxy, getMeta } from 'unpdf';
import { LIMITS } from '../../contracts/limits.ts';
import { messageOf } from '../../errors.ts';
import { type Block, type Extracted, tidy, Unreadable } from './blocks.ts';

/** Authoring tools fill the title with a file name or a placeholder. */
const NOT_A_TITLE = /^(untitled|microsoft (word|powerpoint)|about:blank)|\.\w{3,4}$/i;

export async function extractPdf(bytes: Uint8Array): Promise<Extracted> {
  // PDF.js takes the buffer over, so it gets a copy.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: unknown) => {
    const locked = error instanceof Error && error.name === 'PasswordException';
    throw new Unreadable(locked ? 'it is protected by a password' : `it is not a valid PDF (${messageOf(error)})`);
  });
  try {
    if (pdf.numPages > LIMITS.pdfPages) throw new Unreadable(`it has more than ${LIMITS.pdfPages} pages`);
    const [{ text: pages }, { info }] = await Promise.all([extractText(pdf, { mergePages: false }), getMeta(pdf)]);
    if (!pages.some((page) => page.trim())) throw new Unreadable('it holds no text; a scan needs OCR first');

    const blocks = pages.flatMap((page, index): Block[] => [
      { kind: 'page', number: index + 1 },
      { kind: 'prose', text: tidy(page) },
    ]);
    const title = typeof info.Title === 'string' ? tidy(info.Title) : '';
    return { title: title && !NOT_A_TITLE.test(title) ? title : undefined, blocks };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
