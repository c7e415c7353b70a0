import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyPatch, editableIds } from '../../functions/spec/write/patch.ts';
import { Spec } from '../../shared/contracts/spec.ts';
import { Slug } from '../../shared/contracts/spec-request.ts';
import { renderFiles } from '../../shared/spec/render/files.ts';
import { schedule } from '../../shared/spec/schedule.ts';
import { slugOf } from '../../shared/spec/slug.ts';
import { checkSpec } from '../../shared/spec-check/check-folder.ts';
import { readSpecFile } from '../../shared/task-file/spec-file.ts';
import { forAll, MARKUP, textOf } from '../support/properties.ts';

/** A sound spec in which every piece of prose holds the given text. */
function specWith(text = 'Words') {
  const requirement = {
    title: text,
    priority: 'must',
    stories: ['US-001'],
    description: text,
    criteria: [text],
    measure: '',
  };
  const task = {
    title: text,
    components: ['CMP-001'],
    hours: 1,
    description: text,
    complexity: 'low',
    criteria: [text],
  };
  return Spec.parse({
    title: text,
    sections: ['summary', 'security', 'testing'].map((id) => ({ id, points: [text] })),
    stories: [{ id: 'US-001', text }],
    requirements: [
      { ...requirement, id: 'FR-001' },
      { ...requirement, id: 'NFR-001', measure: `2 s ${text}` },
    ],
    components: [
      {
        id: 'CMP-001',
        title: text,
        responsibility: text,
        requirements: ['FR-001', 'NFR-001'],
        dependsOn: [],
        interfaces: [text],
      },
    ],
    adrs: [1, 2, 3].map((n) => ({
      id: `ADR-${n}`,
      title: text,
      requirements: [],
      context: text,
      decision: text,
      rationale: text,
      consequences: [text],
      alternatives: [text],
      sources: [],
    })),
    tasks: [
      { ...task, id: 'T-001', requirements: ['FR-001'], dependsOn: [] },
      { ...task, id: 'T-002', requirements: ['NFR-001'], dependsOn: ['T-001'] },
    ],
    risks: [{ id: 'RISK-001', title: text, severity: 'low', probability: 'low', impact: text, mitigation: text }],
  });
}

function findings(spec, edit = (text) => text) {
  const files = Object.entries(renderFiles(spec)).map(([name, text]) => [
    name.toLowerCase(),
    { name, text: edit(text, name) },
  ]);
  return checkSpec('legwork', new Map(files));
}

function check(spec, edit) {
  return findings(spec, edit).map(({ message }) => message);
}

describe('checking our own format', () => {
  test('a sound spec has no fault, whatever its prose holds', () =>
    forAll(
      [textOf([...MARKUP, '<!--', 'Requirements: ', 'Depends on: T-2', 'Status: ', '### FR-001: '], 8)],
      (text) => {
        expect(check(specWith(`${text} word`))).toEqual([]);
      },
      500,
    ));

  test('an unknown ID is a warning in prose, an error in a reference field, and nothing in the title', () => {
    const spec = { ...specWith(), title: 'US-101 Traffic Alerts' };
    spec.stories[0].text = 'Must follow ADR-012 of the existing repo, and run on the Epson T-100';
    spec.tasks[1].dependsOn.push('T-100');
    expect(findings(spec).map(({ severity, message }) => `${severity}: ${message}`)).toEqual([
      'warning: US-001 mentions ADR-012, which is not in this spec.',
      'warning: US-001 mentions T-100, which is not in this spec.',
      'error: T-002 refers to T-100, which does not exist.',
    ]);
  });

  const STYLES = {
    'as rendered': (text) => text,
    'with CRLF and a title on top': (text) => `Team notes\n\n${text}`.replaceAll('\n', '\r\n'),
    'without bold, with other bullets': (text) => text.replaceAll('**', '').replace(/^( *)- /gm, '$1* '),
    'in lower case, with deeper headings': (text) => text.toLowerCase().replace(/^#/gm, '##'),
    'with numbered, unindented criteria': (text) => text.replace(/^ {2}- /gm, '1. '),
    'with labels as headings': (text) => text.replace(/^- \*\*(Acceptance criteria):\*\*/gm, '#### $1'),
  };
  const DEFECTS = [
    [undefined, (text) => text],
    ['FR-001 has no acceptance criterion.', (text) => text.replace('criteria:**\n  - Words', 'criteria:**\n  - TBD')],
    ['NFR-001 has no measure with a number in it.', (text) => text.replace('2 s', 'quick')],
    [
      'NFR-001 has no task: none lists it under Requirements.',
      (text) => text.replace('**Requirements:** NFR-001\n', '**Requirements:** FR-001\n'),
    ],
    [
      'ADR-002 has no decision.',
      (text, name) => (name.includes('ADR-002') ? text.replace('## Decision\n\nWords\n', '') : text),
    ],
    [
      expect.stringContaining('in a cycle'),
      (text) =>
        text.replace('**Requirements:** FR-001\n- **Comp', '**Depends on:** T-2\n- **Requirements:** FR-001\n- **Comp'),
    ],
  ];
  test.each(Object.entries(STYLES))('finds each defect and nothing else %s', (_, restyle) => {
    for (const [message, damage] of DEFECTS) {
      expect(check(specWith(), (text, name) => restyle(damage(text, name)))).toEqual(message ? [message] : []);
    }
  });

  const NO_TASK = 'NFR-001 has no task: none lists it under Requirements.';
  const NO_CRITERION = 'FR-001 has no acceptance criterion.';
  const lacks = (id) => [
    `${id} has no acceptance criterion.`,
    `${id} has no component: none lists it under Requirements.`,
    `${id} has no task: none lists it under Requirements.`,
  ];
  test.each([
    [
      '**Requirements:** FR-001\n- **Comp',
      '**Depends on:** none\n- Blocks: T-002\n- **Requirements:** FR-001\n- **Comp',
      [],
    ],
    ['### T-001', '### ✅ T-001', []],
    ['### T-001: Words', '### ~~T-001: Words~~', []],
    ['## Risks', '- [ ] T-005: Write docs (depends on T-002)\n- [x] T-001: Words\n\n## Risks', []],
    ['## Non-F', '- **FR-009** Export to CSV\n\n## Non-F', lacks('FR-009')],
    ['**Requirements:** NFR-001', '**Requirements:**\n- FR-001\n- NFR-001', []],
    ['**Requirements:** NFR-001', '**Requirements:** FR-001,\nNFR-001 (in Q3)', []],
    ['**Requirements:** NFR-001', '**Requirements:** FR-001\n- Note: NFR-001 is postponed', [NO_TASK]],
    ['**Requirements:** NFR-001', '**Requirements:** FR-001\n  - Note: NFR-001 is postponed', [NO_TASK]],
    ['**Requirements:** NFR-001', '**Requirements:** ~~NFR-001~~', [NO_TASK]],
    ['criteria:**\n  - Words', 'criteria:**\n\nAsk Dana about this.', [NO_CRITERION]],
    ['criteria:**\n  - Words', 'criteria:**\n  - TODO: write these', [NO_CRITERION]],
    ['criteria:**\n  - Words', 'criteria:**\n  - Todo items are listed', []],
    ['criteria:**\n  - Words', 'criteria:**\n\nWHEN asked, the system SHALL answer.', []],
    ['**Depends on:** T-001', '**Depends on:** T020', ['T-002 refers to T-020, which does not exist.']],
  ])('after %j is edited to %j', (before, after, expected) => {
    expect(Object.values(renderFiles(specWith())).join('')).toContain(before);
    expect(check(specWith(), (text) => text.replace(before, after))).toEqual(expected);
  });

  test.each([' to ', '–', '-'])('a range with %j covers what lies inside it, and may have gaps', (sign) => {
    const spec = specWith();
    const ids = ['FR-002', 'FR-004', 'FR-005'];
    spec.requirements.push(...ids.map((id) => ({ ...spec.requirements[0], id })));
    spec.components[0].requirements.push(...ids);
    const edit = (text) => text.replace('**Requirements:** FR-001\n', `**Requirements:** FR-001${sign}FR-004\n`);
    expect(check(spec, edit)).toEqual(['FR-005 has no task: none lists it under Requirements.']);
  });

  test("a source's title is prose", () => {
    const spec = specWith();
    spec.sources.push({ id: 'SRC-001', title: 'The T-100 printer', url: 'https://a.example/', findings: [] });
    spec.adrs[0].sources.push('SRC-001');
    expect(findings(spec).map(({ severity }) => severity)).toEqual(['warning', 'warning']);
  });
});

test('a schedule puts each task after what it needs, and its critical path is the longest chain', () => {
  const task = fc.record({ hours: fc.integer({ min: 1, max: 8 }), needs: fc.array(fc.nat(), { maxLength: 3 }) });
  return forAll([fc.array(task, { minLength: 1, maxLength: 12 })], (drawn) => {
    const tasks = drawn.map(({ hours, needs }, index) => ({
      id: `T${index}`,
      hours,
      dependsOn: index ? needs.map((n) => `T${n % index}`) : [],
    }));
    const finish = (id) => {
      const { hours, dependsOn } = tasks.find((one) => one.id === id);
      return hours + Math.max(0, ...dependsOn.map(finish));
    };
    const { stages, stuck, criticalPath } = schedule(tasks.toReversed());
    const stageOf = (id) => stages.findIndex((stage) => stage.some((one) => one.id === id));

    expect([stuck, stages.flat().length]).toEqual([[], tasks.length]);
    expect(tasks.filter(({ id, dependsOn }) => dependsOn.some((other) => stageOf(other) >= stageOf(id)))).toEqual([]);
    expect(criticalPath.reduce((sum, { hours }) => sum + hours, 0)).toBe(
      Math.max(...tasks.map(({ id }) => finish(id))),
    );
  });
});

test('no run of patches changes a finished task, or gives a retired ID out again', () => {
  const ids = fc.subarray(['T-001', 'T-002', 'T-003', 'T-004']);
  return forAll([fc.array(fc.record({ write: ids, remove: ids }), { maxLength: 6 })], (patches) => {
    let spec = specWith();
    spec.tasks[0].done = true;
    const { done: _, ...template } = spec.tasks[1];
    for (const [step, { write, remove }] of patches.entries()) {
      const tasks = write.map((id) => ({ ...template, id, description: `${id} at ${step}` }));
      spec = applyPatch(spec, spec, { tasks, remove, sections: [] }, editableIds('planner', spec));
      const present = spec.tasks.map(({ id }) => id);
      expect(spec.tasks[0]).toMatchObject({ id: 'T-001', description: 'Words', done: true });
      expect(new Set([...present, ...spec.retired]).size).toBe(present.length + spec.retired.length);
    }
  });
});

describe('naming and reading an idea', () => {
  test.each([
    ['Plan a task management PWA with offline support', 'task-management-pwa'],
    ['I want an app that tracks café visits. It must be free.', 'app-tracks-cafe-visits'],
    ['# Booking system for the gym\nDetails', 'booking-system-for-gym'],
    ['Build a web app that tracks habits', 'web-app-tracks-habits'],
    ['Build a web app that books dentists', 'web-app-books-dentists'],
    ['Build a simple mobile web app that lets users track habits', 'mobile-web-app-track-habits'],
    ['Build a web app. It books vets.', 'web-app-books-vets'],
    ['# Idea\n\nA habit tracker with sync', 'habit-tracker'],
    ['# PRD\n\n## 1. Overview\n\nBuild a CRM for vets', 'crm-for-vets'],
    ['# Notes app\n\nIt syncs.', 'notes-app'],
    ['Build an app', 'app'],
    ['Research CRDTs and then build a notes app', 'notes-app'],
    ['Research tidal power and build a dashboard for it', 'dashboard-for-tidal-power'],
    ['习惯追踪应用', '习惯追踪应用'],
  ])('%j is the project %s', (idea, slug) => expect(slugOf(idea)).toBe(slug));

  test('any idea gives a valid project name', () =>
    forAll(
      [fc.string({ unit: 'grapheme', maxLength: 120 })],
      (idea) => expect(Slug.parse(slugOf(idea))).toBe(slugOf(idea)),
      1_000,
    ));

  test.each([
    'Spec: Habits\nProject: mine\nIf it exists: Refine\nCost cap: $2\n\nTrack them.',
    'Team notes\r\n\r\n# SPEC - Habits\r\n\r\n- **project:** Mine\r\n- **If exists**: refine\r\n- **Cost Cap:** 2 USD\r\n\r\nTrack them.\r\n',
  ])('reads the settings of %j', (text) => {
    expect(readSpecFile(text).options).toEqual({
      idea: 'Habits\n\nTrack them.',
      project: 'mine',
      ifExists: 'refine',
      maxUsd: 2,
    });
  });
});
