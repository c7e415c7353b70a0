import type { UnreadSource } from '../../../shared/contracts/evidence.ts';

export function describeUnread({ url, reason }: UnreadSource): string {
  return `${url} was not read: ${reason}.`;
}
