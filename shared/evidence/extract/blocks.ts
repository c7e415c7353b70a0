export type Block =
  | { kind: 'heading'; level: number; text: string }
  | { kind: 'page'; number: number }
  /** A table's row has the table's first row as its `header`. */
  | { kind: 'prose' | 'code'; text: string; header?: string };

export type Extracted = { title?: string; published?: string; blocks: Block[] };

/** A page or document that cannot be read. The message completes "It was not read: ...". */
export class Unreadable extends Error {}

/** Text as it is stored: composed, on one line, without control or zero-width characters. */
export function tidy(text: string): string {
  return text
    .replace(/[\u00ad\u200b\ufeff]/g, '')
    .replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, ' ')
    .trim()
    .normalize('NFC');
}

/** The day of a date as pages and search services write it, or undefined for anything vaguer. */
export function dayOf(written: string | null | undefined): string | undefined {
  const iso = written?.match(/^\s*(\d{4}-\d{2}-\d{2})/)?.[1];
  const worded = written?.match(/[a-z]{3,9}\.? \d{1,2}, \d{4}|\d{1,2} [a-z]{3,9} \d{4}/i)?.[0];
  const time = Date.parse(iso ?? (worded ? `${worded} UTC` : ''));
  return Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 10);
}
