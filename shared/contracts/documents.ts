import { InvalidInput } from '../errors.ts';
import { LIMITS, megabytes } from './limits.ts';

const EXTENSIONS = ['.md', '.markdown', '.mdx', '.txt', '.text', '.html', '.htm', '.pdf', '.docx'];
const HIDDEN_OR_LOCK_FILE = /(^|\/)(\.|~\$)[^/]*$/;

function hasDocumentExtension(name: string): boolean {
  return EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));
}

/** Whether a file found in a folder is taken for a document. */
export function isDocumentName(name: string): boolean {
  return hasDocumentExtension(name) && !HIDDEN_OR_LOCK_FILE.test(name);
}

export function refuseDocuments(message: string): never {
  throw new InvalidInput(message, [{ field: 'documents', message }]);
}

export function checkDocumentType(name: string): void {
  if (!hasDocumentExtension(name))
    refuseDocuments(`${name} is not a kind of document that Legwork reads: ${EXTENSIONS.join(', ')}.`);
}

/** Refuses documents that are past a limit, before anything is read or paid for. */
export function checkDocumentLimits(documents: { name: string; bytes: number }[]): void {
  if (documents.length > LIMITS.documents) {
    refuseDocuments(`A run takes at most ${LIMITS.documents} documents, and this one has ${documents.length}.`);
  }
  const large = documents.find(({ bytes }) => bytes > LIMITS.documentBytes);
  if (large)
    refuseDocuments(
      `${large.name} is ${megabytes(large.bytes)}; a document may be ${megabytes(LIMITS.documentBytes)} at most.`,
    );

  const total = documents.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total > LIMITS.totalDocumentBytes) {
    refuseDocuments(
      `The documents come to ${megabytes(total)}; a run takes ${megabytes(LIMITS.totalDocumentBytes)} at most.`,
    );
  }
}
