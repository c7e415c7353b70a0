import * as prompts from '../../functions/task/prompts.ts';

const ROLES = new Map([
  [prompts.PLANNER_SYSTEM, 'taskPlanner'],
  [prompts.VALIDATOR_SYSTEM, 'validator'],
  [prompts.IMPLEMENTER_SYSTEM, 'implementer'],
  [prompts.CHECKLIST_SYSTEM, 'checklist'],
  [prompts.REVIEWER_SYSTEM, 'reviewer'],
  [prompts.TESTER_SYSTEM, 'tester'],
  [prompts.TESTFIXER_SYSTEM, 'testfixer'],
  [prompts.ASSERTION_REVIEW_SYSTEM, 'assertionReviewer'],
  [prompts.DOCUMENTER_SYSTEM, 'documenter'],
  [prompts.LEARNER_SYSTEM, 'learner'],
]);

export function taskRoleOf({ system }) {
  return ROLES.get(system);
}

/** One turn that calls these tools, each given as [name, input]. */
export function calling(...tools) {
  const content = tools.map(([name, input], index) => ({ type: 'tool_use', id: `toolu_${index}`, name, input }));
  return { content, stopReason: 'tool_use' };
}

export const write = (path, content) => ['write_file', { path, content }];
export const finish = (report = { summary: 'Did as planned.' }) => ['finish', report];
export const isFirstTurn = ({ body }) => body.messages.length === 1;
export const toolResults = ({ body }) =>
  body.messages
    .at(-1)
    .content.map(({ content }) => content)
    .join('\n');

/** Every scripted task is "Add NAME", a function that doubles a number. */
export function subjectOf({ user }) {
  const task = user.slice(user.lastIndexOf('<task>'));
  return { id: task.match(/(FEAT|BUG|REFAC)-\d+/)[0], name: task.match(/Add (\w+)/)?.[1] ?? 'double' };
}

export function codeFor(call, expression = 'n * 2') {
  const { name } = subjectOf(call);
  return write(`src/${name}.js`, `export const ${name} = (n) => ${expression};\n`);
}

export function testsFor(call, { check = 'assert.equal(run(3), 6)', declare = 'test' } = {}) {
  const { id, name } = subjectOf(call);
  const lines = [
    "import assert from 'node:assert';",
    "import test from 'node:test';",
    `import { ${name} as run } from '../src/${name}.js';`,
    `${declare}('${id} AC1 doubles', () => ${check});`,
    `test('${id} EC1 EC2 EC3 takes zero', () => assert.ok(Number.isFinite(run(0))));`,
  ];
  return write(`test/${name}.test.js`, `${lines.join('\n')}\n`);
}

export function planFor(call, changes = {}) {
  const { name } = subjectOf(call);
  return {
    title: `Add ${name}`,
    summary: `A function ${name} that doubles a number.`,
    criteria: [{ text: `${name}(3) is 6.`, isNew: true }],
    edgeCases: ['Zero', 'A negative number', 'A fraction'].map((trigger) => ({
      trigger,
      behaviour: 'It is doubled.',
      severity: 'low',
    })),
    interface: `src/${name}.js exports ${name}(n).`,
    testSpecification: 'Call it, and compare the result.',
    files: [{ path: `src/${name}.js`, change: 'create' }],
    steps: ['Write the function.'],
    background: '',
    ...changes,
  };
}

export const locatedIn = (file) => calling(finish({ criteria: [{ number: 1, file, line: 1 }] }));
export const blaming = (fault) => finish({ failures: [{ name: 'AC1', fault, reason: 'It disagrees with the plan.' }] });

export function taskCast() {
  return {
    taskPlanner: (call) => calling(finish(planFor(call))),
    validator: () => calling(finish({ findings: [] })),
    implementer: (call) => calling(codeFor(call), finish()),
    checklist: (call) => locatedIn(`src/${subjectOf(call).name}.js`),
    reviewer: () => calling(finish({ findings: [] })),
    tester: (call) => calling(testsFor(call), finish()),
    testfixer: () => calling(blaming('code')),
    assertionReviewer: () => ({ json: { edits: [{ number: 1, reason: 'It now matches the plan.', passed: true }] } }),
    documenter: (call) => calling(write(`docs/${subjectOf(call).name}.md`, 'It doubles.\n'), finish()),
    learner: () => ({ json: { lessons: [] } }),
  };
}
