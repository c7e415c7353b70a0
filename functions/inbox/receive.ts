import { unescape as decodeKey } from 'node:querystring';
import { InvalidInput } from '../../shared/errors.ts';
import { sha256 } from '../../shared/hash.ts';
import type { Ports } from '../../shared/ports.ts';
import { resume } from '../../shared/runs/launch.ts';
import { writeOutboxError } from '../../shared/runs/outbox.ts';
import { startResearch, submissionOf } from '../../shared/runs/start-research.ts';
import { DOCUMENTS, INBOX } from '../../shared/storage/layout.ts';
import type { StoredObject } from '../../shared/storage/objects.ts';
import { parseTaskFile, refuseLargeTaskFile } from '../../shared/task-file/parse.ts';

const TASK_FILE = /(\.(md|markdown|txt|text)|(^|\/)[^./]+)$/i;
/** What editors, browsers and file managers leave beside a file, and the console's empty folder objects. */
const NOT_A_SUBMISSION = /(^|\/)(\.|~\$|#)[^/]*$|(~|\/|\.(tmp|swp|part|crdownload)|thumbs\.db|desktop\.ini)$/i;

async function start(ports: Ports, file: StoredObject): Promise<void> {
  const inboxFile = file.key.slice(INBOX.length);
  if (!TASK_FILE.test(inboxFile)) {
    throw new InvalidInput(
      `A task file ends in .md or .txt. Put documents under ${DOCUMENTS}, and list them in the task.`,
    );
  }
  refuseLargeTaskFile(file.bytes);
  const body = await ports.objects.get(file.key);
  if (!body) return;

  const task = parseTaskFile(body);
  if (task.hasReport)
    throw new InvalidInput('This file already holds a report. Delete the report to run the task again.');
  // Name and content make the run, so a repeated event finds it and a changed file does not.
  const run = await startResearch(
    ports,
    { ...submissionOf(task, body), inboxFile },
    `inbox\n${inboxFile}\n${sha256(body)}`,
  );
  ports.log.info('Task file received', { runId: run.id, inboxFile });

  const sentAgain = run.endedAt !== undefined && file.modifiedAt > new Date(run.endedAt);
  if ((sentAgain && run.status !== 'done') || run.status === 'queued') await resume(ports, run);
}

export async function receive(ports: Ports, eventKey: string): Promise<void> {
  // Accounts differ on whether EventBridge encodes the key, so both spellings are tried.
  const file =
    (await ports.objects.head(eventKey)) ?? (await ports.objects.head(decodeKey(eventKey.replaceAll('+', ' '))));
  if (!file || NOT_A_SUBMISSION.test(file.key)) return;
  try {
    await start(ports, file);
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    await writeOutboxError(
      ports.objects,
      file.key.slice(INBOX.length),
      error.message,
      'Correct the file and put it in the inbox again.',
    );
  }
}
