import { getEncoding } from 'encoding-sniffer';
import { sha256 } from '../hash.ts';

/** The heading alone could be a user's own title. */
const REPORT_START = /^[ \t]*# +Research Report[ \t]*[\r\n]\s*(?:[*_]*Generated|## )/gim;
const REPORT_END = /^<!-- Legwork run [0-9a-f]+, report ([0-9a-f]{12}) -->(\r\n|\r|\n)?/gm;

/** Where the first report in a task file starts. A file that opens with the heading is a task with that title. */
export function findReport(text: string): number | undefined {
  const starts = [...text.matchAll(REPORT_START)];
  const isTitle = (match: RegExpExecArray): boolean =>
    !text.slice(0, match.index).trim() && !/generated/i.test(match[0]);
  const bareHeading = text.search(/(?<=[\r\n])# Research Report[ \t]*$/m);
  const afterTask = bareHeading > 0 && text.slice(0, bareHeading).trim() ? bareHeading : undefined;
  return starts.find((match) => !isTitle(match))?.index ?? afterTask;
}

function fingerprint(report: string): string {
  return sha256(report.replace(/\s+/g, ' ').trim()).slice(0, 12);
}

/** The last report, if it is still word for word as we appended it. */
function untouchedReport(text: string): { start: number; end: number } | undefined {
  const marker = [...text.matchAll(REPORT_END)].at(-1);
  const start = marker && [...text.slice(0, marker.index).matchAll(REPORT_START)].at(-1)?.index;
  if (!marker || start === undefined || fingerprint(text.slice(start, marker.index)) !== marker[1]) return undefined;
  return { start, end: marker.index + marker[0].length };
}

/**
 * Adds a report to a task file, in the file's own encoding and line ends. It replaces an earlier report only when
 * nobody has edited that report, so no byte that the user typed is ever changed.
 */
export function withReport(taskFile: Buffer, report: string, runId: string): Buffer {
  const encoding = getEncoding(taskFile.subarray(0, 3), { defaultEncoding: 'utf-8' }).toLowerCase();
  const nodeEncoding = encoding.startsWith('utf-16') ? 'utf16le' : 'utf8';
  const inOrder = (bytes: Buffer): Buffer => (encoding === 'utf-16be' ? Buffer.from(bytes).swap16() : bytes);
  const text = inOrder(taskFile).toString(nodeEncoding);

  const lineEnd = text.match(/\r\n|\r|\n/)?.[0] ?? '\n';
  const block = `${report.trimEnd()}\n\n<!-- Legwork run ${runId}, report ${fingerprint(report)} -->\n`;
  const encode = (added: string): Buffer => inOrder(Buffer.from(added.replaceAll('\n', lineEnd), nodeEncoding));
  const byteOffset = (index: number): number => Buffer.byteLength(text.slice(0, index), nodeEncoding);

  const earlier = untouchedReport(text);
  if (earlier) {
    const [before, after] = [
      taskFile.subarray(0, byteOffset(earlier.start)),
      taskFile.subarray(byteOffset(earlier.end)),
    ];
    return Buffer.concat([before, encode(block), after]);
  }
  return Buffer.concat([taskFile, encode(`${text.endsWith(lineEnd) ? '' : '\n'}\n${block}`)]);
}
