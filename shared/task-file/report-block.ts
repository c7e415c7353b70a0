import { getEncoding } from 'encoding-sniffer';
import { sha256 } from '../hash.ts';

/** The heading alone could be a user's own title. */
const REPORT_START = /^[ \t]*# +(?:Research Report|Specification Result)[ \t]*[\r\n]\s*(?:[*_]*Generated|## )/gim;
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

/** Works on a file as text, in its own encoding and line ends. */
function editorOf(file: Buffer): {
  text: string;
  encode: (added: string) => Buffer;
  byteOffset: (index: number) => number;
} {
  const encoding = getEncoding(file.subarray(0, 3), { defaultEncoding: 'utf-8' }).toLowerCase();
  const nodeEncoding = encoding.startsWith('utf-16') ? 'utf16le' : 'utf8';
  const inOrder = (bytes: Buffer): Buffer => (encoding === 'utf-16be' ? Buffer.from(bytes).swap16() : bytes);
  const text = inOrder(file).toString(nodeEncoding);
  const lineEnd = text.match(/\r\n|\r|\n/)?.[0] ?? '\n';
  return {
    text,
    encode: (added) => inOrder(Buffer.from(added.replaceAll('\n', lineEnd), nodeEncoding)),
    byteOffset: (index) => Buffer.byteLength(text.slice(0, index), nodeEncoding),
  };
}

export function withAppended(file: Buffer, block: string): Buffer {
  const { text, encode } = editorOf(file);
  return Buffer.concat([file, encode(`${/[\r\n]$/.test(text) ? '' : '\n'}\n${block}`)]);
}

/** Adds a report to a task file. It replaces an earlier one only if nobody has edited that, so no typed byte changes. */
export function withReport(taskFile: Buffer, report: string, runId: string): Buffer {
  const { text, encode, byteOffset } = editorOf(taskFile);
  const block = `${report.trimEnd()}\n\n<!-- Legwork run ${runId}, report ${fingerprint(report)} -->\n`;
  const earlier = untouchedReport(text);
  if (!earlier) return withAppended(taskFile, block);
  return Buffer.concat([
    taskFile.subarray(0, byteOffset(earlier.start)),
    encode(block),
    taskFile.subarray(byteOffset(earlier.end)),
  ]);
}
