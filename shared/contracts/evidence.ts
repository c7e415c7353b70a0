import { z } from 'zod';
import { Sha256 } from './audit.ts';

export const YOUR_DOCUMENTS = 'Your documents';

/** One reading of a page or document. Its text is stored under its hash. */
export const Snapshot = z.object({
  sha256: Sha256,
  /** The address after redirects, or a document's name. */
  url: z.string(),
  title: z.string(),
  publisher: z.string(),
  extent: z.enum(['full', 'excerpt']),
  published: z.iso.date().optional(),
  retrievedAt: z.iso.datetime(),
});
export type Snapshot = z.infer<typeof Snapshot>;

/** A range of a snapshot's text, in UTF-16 code units, with the page or headings that it stands under. */
export const Span = z.object({ start: z.int(), end: z.int(), location: z.string() });
export type Span = z.infer<typeof Span>;

export const Source = z.object({ snapshot: Snapshot, spans: z.array(Span) });
export type Source = z.infer<typeof Source>;

export const Passage = Span.extend({ id: z.string(), text: z.string(), snapshot: Snapshot });
export type Passage = z.infer<typeof Passage>;

export const UnreadSource = z.object({ url: z.string(), title: z.string(), reason: z.string() });
export type UnreadSource = z.infer<typeof UnreadSource>;

export function snapshotArtifact(sha256: string): string {
  return `evidence/${sha256}.txt`;
}

/** All that a passage may vouch for: a year or a product name often stands only in the title or heading. */
export function evidenceTexts({ text, location, snapshot }: Omit<Passage, 'id' | 'start' | 'end'>): string[] {
  return [text, snapshot.title, location, snapshot.published ?? ''];
}

export function describeUnread({ url, reason }: UnreadSource): string {
  return `${url} was not read: ${reason}.`;
}
