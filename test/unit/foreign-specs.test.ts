import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findCycles } from '../../shared/spec-check/cycles.ts';
import { checkKiro } from '../../shared/spec-check/kiro.ts';
import { linesOf } from '../../shared/spec-check/lines.ts';
import { checkSpecKit } from '../../shared/spec-check/spec-kit.ts';

type Folder = Record<string, string>;
/** What is wrong, the text to replace, its replacement, then the start of each finding. */
type Edit = [string, string, string, ...string[]];

const seeded = { seed: 7, numRuns: 300 };

const kiro = {
  'requirements.md': `# Library loans
### Requirement 1: Borrowing
**User Story:** As a member, I want to borrow books.
#### Acceptance Criteria
1. WHEN a book is scanned THEN the desk SHALL record a loan
2. IF the card has expired THEN the desk SHALL refuse
### Requirement 2: Performance
#### Acceptance Criteria
1. The desk SHALL answer all scans within 2 seconds`,
  'design.md': `# Design
| Requirement | Components |
|---|---|
| 1.1-1.2 | Desk |
| 2 | Cache |

**Validates: Requirements 1.1**`,
  'tasks.md': `# Plan
- [x] 1. Record loans
  - _Requirements: 1.1, 1.2_
- [ ] 2. Go faster
  - [ ]* 2.1 Add a cache
    - _Depends: 1_
    - _Requirements: 2.1_`,
};

const specKit = {
  'spec.md': `# Notes on loans
### User Story 1 - Borrow (Priority: P1)
**Acceptance Scenarios**:
1. **Given** a card, **When** a book is scanned, **Then** it is lent
### User Story 2 - Return (Priority: P2)
**Acceptance Scenarios**:
1. **Given** a loan, **When** the book is back, **Then** it ends
### Requirements
- **FR-001**: The desk MUST record loans
- **FR-002**: The desk MUST end loans
- **SC-001**: A loan takes
  under 5 seconds`,
  'plan.md': `# Plan
**Storage**: SQLite, for FR-001`,
  'tasks.md': `# Tasks
- [x] T001 Create the tables
- [ ] T002 [P] [US1] Lend (depends on T001)
- [ ] T003 [US2] Take back
## Dependencies
- T003 depends on T001-T002`,
};

const kiroEdits: Edit[] = [
  ['a dangling citation', '1.1, 1.2_', '1.1, 1.2, 3.1_', 'error tasks.md:3 Requirement 3.1'],
  ['an endless range', '1.1, 1.2_', '1.1-1.99999999_', 'error tasks.md:3 Requirement 1.99999999'],
  ['a dangling property', 'Requirements 1.1', 'Requirements 1.7', 'error design.md:7 Requirement 1.7'],
  ['a repeated task', '2. Go', '1. Go', 'error tasks.md:4 Task 1 is already'],
  ['a repeated criterion', 'refuse', 'refuse\n2. It SHALL beep', 'error requirements.md:7 Criterion 1.2'],
  [
    'a repeated requirement',
    '2 seconds',
    '2 seconds\n### Requirement 1\n1. It SHALL beep',
    'error requirements.md:10 Requirement 1 is already',
  ],
  [
    'no criterion',
    '1. The desk SHALL answer all scans within 2 seconds',
    '',
    'error requirements.md:7 Requirement 2 has no acceptance',
    'error tasks.md:7 Requirement 2.1',
  ],
  ['no measure', 'within 2 seconds', 'soon', 'warning requirements.md:7 Non-functional requirement 2'],
  ['an empty component', 'Cache |', '|', 'warning design.md:5 The row for requirement 2'],
  ['no component', '| 2 | Cache |', '', 'warning requirements.md:7 design.md traces'],
  ['no task', ': 2.1_', ': 1.1_', 'error requirements.md:7 No task cites requirement 2'],
  ['only a blanket task', ': 2.1_', ': All_', 'warning requirements.md:7 No task cites requirement 2'],
  ['a criterion with no task', '1.1, 1.2_', '1.1_', 'warning requirements.md:6 No task cites criterion 1.2'],
  ['a missing dependency', 'Depends: 1', 'Depends: 9', 'error tasks.md:6 A dependency names task 9'],
  ['a cycle', 'Record loans', 'Record loans\n  - _Depends: 2.1_', 'error tasks.md:3 Tasks depend on each other'],
  ['a placeholder', 'a member', 'a {{ROLE}}', 'warning requirements.md:3 The template placeholder'],
  ['a whole requirement', '1.1, 1.2_', 'Requirement 1_'],
  ['a short range', '1.1, 1.2_', '1.1-2_'],
  ['figures among citations', '1.1, 1.2_', 'Context for 1.1, 1.2 (in 3.5 days), OAuth 7.0, 99.9%, AC-8_'],
  ['a library as a dependency', 'Depends: 1', 'Dependencies: React 18.2'],
  ['criteria that Markdown numbers', '2. IF', '1. IF'],
  ['notes after criteria', 'refuse', 'refuse\n#### Decisions\n1. Cards last a year'],
  ['Japanese headings', 'Requirement 2: Performance\n#### Acceptance Criteria', '要件2：速度\n#### 受け入れ基準'],
  ['a design that does not trace', '| Requirement |', '| Release |'],
];

const specKitEdits: Edit[] = [
  ['a dangling requirement', 'for FR-001', 'for FR-009', 'error plan.md:2 FR-009'],
  ['a requirement of another feature', 'for FR-001', 'for spec 004 FR-009', 'warning plan.md:2 FR-009'],
  ['a dangling story', '[US1]', '[US1] [US5]', 'error tasks.md:3 User story US5'],
  ['a repeated requirement', 'FR-002', 'FR-001', 'error spec.md:10 The ID FR-001'],
  ['a repeated task', 'Take back', 'Take back\n- [ ] T001 Again', 'error tasks.md:5 Task T001'],
  [
    'no scenario',
    '1. **Given** a loan, **When** the book is back, **Then** it ends',
    '',
    'error spec.md:5 User story US2 has no acceptance',
  ],
  ['no measure', 'under 5 seconds', 'little time', 'warning spec.md:11 SC-001'],
  ['no task', '[US2]', '[US1]', 'error spec.md:5 User story US2 has no task'],
  ['a missing dependency', 'on T001)', 'on T001, T008)', 'error tasks.md:3 A dependency names task T008'],
  ['a cycle', 'the tables', 'the tables (depends on T003)', 'error tasks.md:2 Tasks depend on each other'],
  ['a cycle of blockers', 'T001-T002', 'T001; T002 blocks T001', 'error tasks.md:6 Tasks depend on each other'],
  ['a task that needs itself', 'on T001)', 'on T002)', 'error tasks.md:3 Task T002 depends on itself'],
  ['an open question', 'end loans', 'end [NEEDS CLARIFICATION: when?]', 'error spec.md:10 A NEEDS'],
  ['an open field', 'SQLite, for FR-001', 'NEEDS CLARIFICATION', 'error plan.md:2 A NEEDS'],
  ['a placeholder', '- Return', '- [Brief Title]', 'error spec.md:5 The template placeholder'],
  ['a checklist about markers', '# Plan', '# Plan\n- [x] No [NEEDS CLARIFICATION] markers remain'],
  ['routes and links', 'SQLite', 'app/[date]/page.tsx, see [feature](a.md)'],
  ['quoted examples', '# Plan', '# Plan\n<!-- FR-099\n[Brief Title] -->\n```\nFR-098\n```'],
  ['statements that run on', 'T003 depends on T001-T002', 'T002 depends on T001, T003 depends on T002'],
  ['a range that includes its task', 'T001-T002', 'T001-T003'],
  ['a story named by its phase', '- [ ] T003 [US2]', '## Phase 4: User Story 2\n- [ ] T003'],
  ['a recap of a requirement', '5 seconds', '5 seconds\n## Clarifications\n- FR-001: loans of discs too'],
];

const savedAs: ((text: string) => string)[] = [
  (text) => `\uFEFF${text.replaceAll('\n', ' \r\n')}`,
  (text) => text.replace(/^( *)- /gm, '$1• '),
  (text) => text.replaceAll('**', ''),
  (text) => text.replaceAll(' ', '\u00A0 '),
  (text) => text.replace(/^#+/gm, '##'),
  (text) => text.toLowerCase(),
  (text) => text.toUpperCase(),
];

function filesOf(folder: Folder, change = (text: string) => text) {
  return new Map(Object.entries(folder).map(([name, text]) => [name.toLowerCase(), { name, text: change(text) }]));
}

describe.each([
  { format: 'Kiro', check: checkKiro, folder: kiro as Folder, edits: kiroEdits },
  { format: 'spec-kit', check: checkSpecKit, folder: specKit as Folder, edits: specKitEdits },
])('a $format folder', ({ check, folder, edits }) => {
  const report = (files: ReturnType<typeof filesOf>) =>
    check(files).map(({ severity, file, line, message }) => `${severity} ${file}:${line} ${message}`);

  test('is clean', () => {
    expect(report(filesOf(folder))).toEqual([]);
  });

  test.each(edits)('with %s, however it is saved', (_name, from, to, ...expected) => {
    expect(Object.values(folder).join()).toContain(from);
    for (const save of [(text: string) => text, ...savedAs]) {
      const found = report(filesOf(folder, (text) => save(text.replace(from, to))));
      expect(found).toEqual(expected.map((start) => expect.stringContaining(start)));
    }
  });

  test('lacks its first file by error, and later ones by warning', () => {
    const [first, second] = Object.keys(folder);
    expect(report(filesOf({ 'Tasks.md': '# Tasks\n' })).sort()).toEqual([
      `error ${first}:1 ${first} is missing. Write it.`,
      'warning Tasks.md:1 Tasks.md has no content. Write it.',
      `warning ${second}:1 ${second} is missing. Write it.`,
    ]);
  });

  test('never throws, and points only at lines that exist', () => {
    const pieces = Object.values(folder).flatMap((text) => text.split(/(?<=\n|: )/));
    const scrambled = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary' })), { size: 'medium' });
    const property = fc.property(scrambled, (parts) => {
      const text = parts.join('');
      for (const { line } of check(filesOf(folder, () => text))) expect(linesOf(text)[line - 1]).toBeDefined();
    });
    fc.assert(property, seeded);
  });
});

describe('linesOf', () => {
  test('blanks fences and comments, but not a comment mark in code or one that never closes', () => {
    const lines = linesOf('a <!-- b\nc --> d\n````\n```\n````\n  `<!--` e `-->`\n<!-- f\nT\u20111');
    expect(lines.map(({ text }) => text)).toEqual(['a', ' d', '', '', '', '  `<!--` e `-->`', '<!-- f', 'T-1']);
  });

  test('numbers every line, whatever ends it', () => {
    const property = fc.property(
      fc.array(fc.string(), { minLength: 1 }),
      fc.constantFrom('\r', '\r\n'),
      (rows, end) => {
        const lines = linesOf(rows.join(end));
        expect(lines).toEqual(linesOf(rows.join('\n')));
        expect(lines.map(({ number }) => number)).toEqual(rows.map((_row, index) => index + 1));
      },
    );
    fc.assert(property, seeded);
  });
});

describe('findCycles', () => {
  test('follows a chain of 50,000', () => {
    const ring = new Map(Array.from({ length: 50_000 }, (_, id) => [`${id}`, [`${(id + 1) % 50_000}`]]));
    expect(findCycles(ring).map((cycle) => cycle.length)).toEqual([50_000]);
  });

  test('gives one real cycle for each group that has one', () => {
    const id = fc.constantFrom(...'abcdefg');
    const property = fc.property(fc.dictionary(id, fc.array(id, { maxLength: 3 })), (edges) => {
      const reach = (from: string) => {
        const seen = new Set(edges[from]);
        for (const each of seen) for (const next of edges[each] ?? []) seen.add(next);
        return seen;
      };
      const groupOf = (from: string) => [...reach(from)].filter((each) => reach(each).has(from)).sort()[0];
      const cycles = findCycles(new Map(Object.entries(edges)));

      const groups = new Set(Object.keys(edges).flatMap((each) => groupOf(each) ?? []));
      expect(cycles.map(([first = '']) => groupOf(first)).sort()).toEqual([...groups].sort());
      for (const cycle of cycles) {
        expect(new Set(cycle).size).toBe(cycle.length);
        for (const [at, each] of cycle.entries()) expect(edges[each]).toContain(cycle[(at + 1) % cycle.length]);
      }
    });
    fc.assert(property, seeded);
  });
});
