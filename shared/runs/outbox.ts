import { OUTBOX } from '../storage/layout.ts';
import type { ObjectStore } from '../storage/objects.ts';

/** The outbox key for an inbox file, with its extension replaced where a suffix is given. */
export function outboxKey(inboxFile: string, suffix?: string): string {
  return OUTBOX + (suffix === undefined ? inboxFile : inboxFile.replace(/\.[^./]+$/, '') + suffix);
}

export const ERROR_SUFFIX = '.error.md';

export function writeOutboxError(
  objects: ObjectStore,
  inboxFile: string,
  problem: string,
  advice: string,
): Promise<void> {
  // An indented block keeps the message text, whatever it quotes from the file or the web.
  const quoted = problem.replace(/^/gm, '    ');
  return objects.put(outboxKey(inboxFile, ERROR_SUFFIX), `# This task has no result\n\n${quoted}\n\n${advice}\n`);
}
