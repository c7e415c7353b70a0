import { expect, test } from 'vitest';
import { fromBundle } from '../../shared/exports/bundle.ts';
import { hashJson, sha256 } from '../../shared/hash.ts';
import { verify } from '../../shared/verify/verify.ts';
import { served } from '../support/world.ts';

function edit(record, name, from, to) {
  const text = record.artifacts.get(name).toString();
  expect(text.replace(from, to)).not.toBe(text);
  record.artifacts.set(name, Buffer.from(text.replace(from, to)));
}

/** Covers an edit by making every hash agree again, which leaves only the checks of content. */
function reseal(record) {
  const seal = JSON.parse(record.artifacts.get('seals/1.json'));
  for (const name of Object.keys(seal.artifacts)) seal.artifacts[name] = sha256(record.artifacts.get(name));
  seal.events = Object.fromEntries(record.events.map((event) => [event.id, hashJson(event)]));
  record.artifacts.set('seals/1.json', Buffer.from(JSON.stringify(seal)));
  record.run.seal = sha256(JSON.stringify(seal));
}

const ledgerOf = (record) => JSON.parse(record.artifacts.get('ledger.json'));
const snapshotOf = (record) => `evidence/${ledgerOf(record).passages[0].snapshot.sha256}.txt`;
const without = (record, isDropped) =>
  Object.assign(record, { events: record.events.filter((event) => !isDropped(event)) });

function changeNumberEverywhere(record) {
  const { text } = ledgerOf(record).claims.find(({ restates }) => !restates);
  const [before, after] = [text, text.replace(/\d+/, '987654')].map((sentence) => sentence.slice(0, -1));
  const ledger = ledgerOf(record);
  ledger.claims = JSON.parse(JSON.stringify(ledger.claims).replaceAll(before, () => after));
  record.artifacts.set('ledger.json', Buffer.from(JSON.stringify(ledger)));
  record.artifacts.set(
    'report.md',
    Buffer.from(
      record.artifacts
        .get('report.md')
        .toString()
        .replaceAll(before, () => after),
    ),
  );
}

const TAMPERINGS = [
  ['an edited report', 'hashes', (record) => edit(record, 'report.md', 'Ask each', 'Tell each')],
  ['a deleted snapshot', 'hashes', (record) => record.artifacts.delete(snapshotOf(record))],
  ['an added artifact', 'hashes', (record) => record.artifacts.set('notes/extra.md', Buffer.from('x'))],
  [
    'an edited model reply',
    'hashes',
    (record) => edit(record, record.events.find(({ model }) => model).detail.artifact, 'end_turn', 'refusal'),
  ],
  ['an edited seal', 'seal', (record) => edit(record, 'seals/1.json', '"format": 1', '"format":  1')],
  ['a deleted event', 'audit trail', (record) => record.events.splice(3, 1)],
  ['an edited event', 'audit trail', (record) => Object.assign(record.events[3], { summary: 'other' })],
  ['an added event', 'audit trail', (record) => record.events.push({ ...record.events[0], id: '2099' })],
  ['an edited cost', 'audit trail', (record) => Object.assign(record.run, { costUsd: 0 })],
];
const RESEALED = [
  [
    'a changed score',
    'scores',
    (record) => edit(record, 'report.md', /(?<=## Outlook\n\*Confidence: \w+ \()\d+/, '12'),
  ],
  ['a swapped citation', 'citations', (record) => edit(record, 'report.md', ' [1].', ' [2].')],
  ['a changed source URL', 'citations', (record) => edit(record, 'report.md', '](http://', '](http://other.')],
  ['a changed number', 'numbers and quotations', changeNumberEverywhere],
  ['a changed snapshot', 'passages', (record) => edit(record, snapshotOf(record), /sodium-ion|battery/g, 'lead-acid')],
  [
    'a dropped model call',
    'audit trail',
    (record) => without(record, ({ model, agent }) => model && agent === 'planner'),
  ],
  ['dropped fetches', 'passages', (record) => without(record, ({ action }) => action === 'fetch')],
];

test('verify passes an untouched bundle, and each tampering fails the check that is meant to catch it', async () => {
  const { api } = await served();
  const { id } = await api.research();
  const zip = new Uint8Array(await (await api.request(`/runs/${id}/exports/bundle`)).arrayBuffer());
  expect(verify(fromBundle(zip))).toMatchObject({ passed: true });

  for (const tampering of [...TAMPERINGS, ...RESEALED]) {
    const [name, expected, tamper] = tampering;
    const record = { ...fromBundle(zip), transcript: undefined };
    tamper(record);
    if (RESEALED.includes(tampering)) reseal(record);
    const failed = verify(record).checks.filter(({ faults }) => faults.length > 0);
    expect(
      failed.map((check) => check.name),
      name,
    ).toEqual(RESEALED.includes(tampering) ? [expected] : expect.arrayContaining([expected]));
  }
});
