import { once } from 'node:events';
import { join, relative, sep } from 'node:path';
import { watch } from 'chokidar';
import pLimit from 'p-limit';
import { INBOX } from '../../shared/storage/layout.ts';
import type { EventBus } from './event-bus.ts';
import type { Home } from './files.ts';

const EVENTS_AT_ONCE = 8;

/** Announces inbox files as S3 would, including those that arrived while nothing was watching. */
export async function watchInbox(home: Home, bucket: string, bus: EventBus): Promise<{ close: () => Promise<void> }> {
  const limit = pLimit(EVENTS_AT_ONCE);
  // Unlike an S3 object, a file can be seen half written.
  const watcher = watch(join(home.path, INBOX), { awaitWriteFinish: { stabilityThreshold: 300, pollInterval: 50 } });

  function announce(path: string): void {
    const key = relative(home.path, path).replaceAll(sep, '/');
    void limit(() =>
      bus.publish({
        source: 'aws.s3',
        'detail-type': 'Object Created',
        detail: { bucket: { name: bucket }, object: { key } },
      }),
    );
  }
  watcher.on('add', announce).on('change', announce);
  await once(watcher, 'ready');
  return watcher;
}
