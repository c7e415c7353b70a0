import { expect, test } from 'vitest';
import { submissionOfFile } from '../../shared/runs/submissions.ts';

const jobOf = (text) => submissionOfFile(Buffer.from(text)).job;

test.each([
  'Build a forum app.\n\n## Data model\n- Topic: a thread with posts\n- Post: text',
  '# Habit app\n\nBuild a habit tracker app.\n\nGeography: EU only\n',
  'Geography: EU only\n\nBuild a habit tracker app.',
  '# Habit app\n\nBuild a habit tracker app.\n\n## Strategy\nShip to iOS first.\n',
  '# Vet CRM\n\nBuild a CRM for vets.\n\n## Web\nNo framework.\n\n## Strategy\nDirect sales.',
  'Project: habit-tracker\nIf exists: refine\n\nPostgres instead of SQLite',
  '# Forum\n\n**Project:** forum\n**If it exists:** refine\n\nWhy not drop reminders?',
])('%j is an idea', (text) => expect(jobOf(text).workflow).toBe('spec'));

test.each([
  ['Topic: A habit tracker app', 'A habit tracker app'],
  ['# Team notes\n\n## Topic\nBuild a habit tracker app\n\nGeography: EU', 'Build a habit tracker app'],
  ['Geography: EU\nTopic: A habit tracker app\n\nWe want an app of our own.', 'A habit tracker app'],
  ['A habit tracker app\n\n**Depth**\n- [x] Deep', 'A habit tracker app'],
  ['Heat pumps\nGeography: EU', 'Heat pumps'],
])('%j is a research task', (text, topic) =>
  expect(jobOf(text)).toMatchObject({ workflow: 'research', request: { topic } }),
);

test('unclear words with a Strategy section are asked about, and a mistyped setting is refused', () => {
  expect(jobOf('# Pawsome\n\n## Strategy\nVets first.').workflow).toBe('ask');
  expect(() => jobOf('Heat pumps\nStrategy: sideways')).toThrow('Search Strategy is "sideways"');
  expect(() => jobOf('Project: a\nIf exists: merge\n\nUse Postgres')).toThrow('must be refine, archive or new');
});
