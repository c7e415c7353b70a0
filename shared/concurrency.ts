import pLimit from 'p-limit';

/**
 * Like `Promise.all`, but waits for every promise before it throws. A step that ended while a paid call was still
 * in flight would lose that call's result and its audit event.
 */
export async function all<const T extends readonly unknown[]>(
  promises: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

export function mapLimited<T, R>(items: T[], limit: number, work: (item: T) => Promise<R>): Promise<R[]> {
  const limited = pLimit(limit);
  return all(items.map((item) => limited(() => work(item))));
}

/** How many object store requests one function keeps in flight; the SDK's pool holds 50 sockets. */
export const STORE_CONCURRENCY = 24;
