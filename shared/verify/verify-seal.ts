import { toTranscript } from '../audit/transcript.ts';
import type { AuditEvent, Seal } from '../contracts/audit.ts';
import { hashJson, sha256 } from '../hash.ts';
import { totalCost } from '../spend/breakdown.ts';
import { type Check, check } from './check.ts';
import type { RunRecord } from './run-record.ts';

function hashFault({ artifacts }: RunRecord, name: string, expected: string): string | false {
  const body = artifacts.get(name);
  if (!body) return `${name} is missing`;
  return sha256(body) !== expected && `${name} was changed`;
}

export function checkHashes(record: RunRecord, seal: Seal): Check {
  const unsealed = [...record.artifacts.keys()].filter(
    (name) => !/^(audit|seals)\//.test(name) && !Object.hasOwn(seal.artifacts, name),
  );
  return check('hashes', [
    ...Object.entries(seal.artifacts).map(([name, hash]) => hashFault(record, name, hash)),
    ...record.events.flatMap(({ detail }) => (detail ? [hashFault(record, detail.artifact, detail.sha256)] : [])),
    ...unsealed.map((name) => `${name} was added after the seal`),
  ]);
}

/** A notification carries the seal, so its own event can only come after it. */
function mayFollowSeal(event: AuditEvent): boolean {
  return event.action === 'deliver' && event.costUsd === 0;
}

export function checkTrail({ run, events, transcript }: RunRecord, seal: Seal): Check {
  const byId = new Map(events.map((event) => [event.id, event]));
  const sealedEvents = Object.entries(seal.events).map(([id, hash]) => {
    const event = byId.get(id);
    if (!event) return `event ${id} is missing`;
    return hashJson(event) !== hash && `event ${id} was changed`;
  });
  const added = events.filter((event) => !Object.hasOwn(seal.events, event.id) && !mayFollowSeal(event));
  const cost = totalCost(events);

  return check('audit trail', [
    ...sealedEvents,
    ...added.map(({ id }) => `event ${id} was added after the seal`),
    byId.size !== events.length && 'an event stands twice',
    !events.some(({ action, attempt }) => action === 'end' && attempt === seal.attempt) && 'the trail has no ending',
    cost !== seal.costUsd && `the events add up to $${cost}, but $${seal.costUsd} was charged`,
    run.costUsd !== seal.costUsd && `the run says that it cost $${run.costUsd}, but the seal says $${seal.costUsd}`,
    run.status !== seal.status && `the run says that it is ${run.status}, but the seal says ${seal.status}`,
    transcript !== undefined && transcript !== toTranscript(events) && 'the transcript does not match the events',
  ]);
}
