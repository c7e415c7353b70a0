import { strToU8, unzipSync, zipSync } from 'fflate';
import { toJsonLines, toTranscript } from '../audit/transcript.ts';
import { AuditEvent } from '../contracts/audit.ts';
import { MEGABYTE, megabytes } from '../contracts/limits.ts';
import { Run } from '../contracts/run.ts';
import { InvalidInput, messageOf } from '../errors.ts';
import type { RunRecord } from '../verify/run-record.ts';

const RUN_FILE = 'run.json';
const EVENTS_FILE = 'audit.jsonl';
const TRANSCRIPT_FILE = 'audit.txt';
const LARGEST_BUNDLE = 1024 * MEGABYTE;

export function toBundle({ run, events, artifacts }: RunRecord): Buffer {
  const files = {
    ...Object.fromEntries(artifacts),
    [RUN_FILE]: strToU8(`${JSON.stringify(run, null, 2)}\n`),
    [EVENTS_FILE]: strToU8(toJsonLines(events)),
    [TRANSCRIPT_FILE]: strToU8(toTranscript(events)),
  };
  return Buffer.from(zipSync(files, { level: 3 }));
}

function unzip(zip: Uint8Array): Map<string, Buffer> {
  let total = 0;
  const files = unzipSync(zip, {
    filter: ({ name, originalSize }) => {
      total += originalSize;
      if (total > LARGEST_BUNDLE) throw new Error(`it unpacks to more than ${megabytes(LARGEST_BUNDLE)}`);
      return !name.endsWith('/');
    },
  });
  return new Map(Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes)]));
}

export function fromBundle(zip: Uint8Array): RunRecord {
  try {
    const artifacts = unzip(zip);
    const take = (name: string): string => {
      const file = artifacts.get(name);
      if (!file) throw new Error(`it has no ${name}`);
      artifacts.delete(name);
      return file.toString();
    };
    const run = Run.parse(JSON.parse(take(RUN_FILE)));
    const lines = take(EVENTS_FILE).split('\n');
    const events = lines.filter((line) => line.trim()).map((line) => AuditEvent.parse(JSON.parse(line)));
    return { run, events, artifacts, transcript: take(TRANSCRIPT_FILE) };
  } catch (error) {
    throw new InvalidInput(`This is not a readable Legwork bundle: ${messageOf(error)}`);
  }
}
