import { ROUTER_SYSTEM } from '../../functions/routing/prompt.ts';
import { OUTLINE_TASK, REFINEMENT_TASK, ROLE_SYSTEMS } from '../../functions/spec/prompts/roles.ts';
import { judgeSystem } from '../../functions/spec/prompts/rubrics.ts';
import { tagsIn } from './research-cast.ts';

/** A scripted model for each spec role, named as in `analystOutline`, `plannerRevision` or `architectJudge`. */

const ROLES = ['analyst', 'architect', 'planner'];
const COLLECTIONS = {
  analyst: ['notes', 'stories', 'requirements'],
  architect: ['stack', 'components', 'adrs'],
  planner: ['tasks', 'risks'],
};

export function specRoleOf({ system, user }) {
  if (system === ROUTER_SYSTEM) return 'router';
  const judged = ROLES.find((role) => system === judgeSystem(role));
  const author = ROLES.find((role) => system === ROLE_SYSTEMS[role]);
  if (!author) return judged && `${judged}Judge`;
  if (user.endsWith(OUTLINE_TASK)) return `${author}Outline`;
  if (user.endsWith(REFINEMENT_TASK)) return `${author}Refinement`;
  return user.includes('<your_document>') ? `${author}Revision` : `${author}Detail`;
}

export function documentIn({ user }) {
  return JSON.parse(tagsIn(user, 'your_document')[0].text);
}

export function patch(role, changes = {}) {
  return {
    json: { ...Object.fromEntries(COLLECTIONS[role].map((name) => [name, []])), sections: [], remove: [], ...changes },
  };
}

export function finding(document, fields) {
  return {
    document,
    targets: [],
    quote: '',
    missing: '',
    contradicts: '',
    fix: 'Say more exactly what happens.',
    ...fields,
  };
}

export function verdict(total, ...findings) {
  const share = (index) => Math.floor((total + index) / 4);
  return {
    json: { findings, scores: { completeness: share(0), depth: share(1), actionability: share(2), clarity: share(3) } },
  };
}

const id = (prefix, number) => `${prefix}-${String(number).padStart(3, '0')}`;
const many = (amount, make) => Array.from({ length: amount }, (_, index) => make(index + 1));
const FILLER = ' The app keeps each change on the device, and sends it when a connection returns.';

const SMALL = { stories: 2, functional: 3, qualities: 1, components: 2, adrs: 3, tasks: 4, risks: 1, words: {} };

/** `words` gives the length in characters of each kind of text, so that a benchmark can size the documents. */
export function specCast(size = SMALL) {
  const text = (kind, opening) => opening.padEnd(size.words[kind] ?? 0, FILLER).trim();
  const requirementsIn = ({ user }) => [...user.matchAll(/^(?:### )?(N?FR-\d+):/gm)].map(([, found]) => found);
  const share = (ids, number, amount) => ids.filter((_, index) => index % amount === number - 1);

  const DETAILS = {
    FR: (of) => ({
      description: text('description', `What ${of.toLowerCase()} does.`),
      criteria: many(3, (n) => text('criterion', `WHEN step ${n} happens, the system SHALL record it.`)),
      measure: '',
    }),
    NFR: (of) => ({ ...DETAILS.FR(of), measure: '95% of screens open in < 300 ms' }),
    TECH: () => ({ why: text('point', 'It works offline.') }),
    CMP: () => ({ interfaces: many(3, (n) => text('interface', `\`save${n}(habit: Habit): Promise<void>\``)) }),
    ADR: (_, call) => ({
      ...Object.fromEntries(
        ['context', 'decision', 'rationale'].map((part) => [part, text('adrPart', `The ${part} is plain.`)]),
      ),
      consequences: many(3, (n) => text('point', `Consequence ${n}.`)),
      alternatives: many(2, (n) => text('point', `Alternative ${n} lost on cost.`)),
      sources: call.user.match(/SRC-\d+/)?.slice(0, 1) ?? [],
    }),
    T: () => ({
      description: text('task', 'Build it.'),
      complexity: 'Medium',
      criteria: many(2, (n) => text('criterion', `Test ${n} passes.`)),
    }),
    RISK: () => ({
      severity: 'high',
      probability: 'low',
      impact: text('point', 'Edits are lost.'),
      mitigation: text('point', 'Keep both edits.'),
    }),
  };
  const sectionOf = (name) => ({ points: many(3, (n) => text('point', `Point ${n} on ${name}.`)) });
  const detail = (call) => {
    const wanted = call.user.match(/: ([^:]*)$/)[1].split(', ');
    return {
      json: { items: wanted.map((name) => ({ id: name, ...(DETAILS[name.split('-')[0]] ?? sectionOf)(name, call) })) },
    };
  };

  /** Rewords each item that it may change. */
  const revision = (role) => (call) => {
    const editable = call.user.match(/only these: (.*)$/)?.[1].split(', ') ?? [];
    const mark = (item) => (item.title ? { ...item, title: `${item.title} (revised)` } : item);
    const changes = Object.entries(documentIn(call)).map(([name, items]) => [
      name,
      items.filter((item) => editable.includes(item.id)).map(mark),
    ]);
    return patch(role, Object.fromEntries(changes));
  };

  const outlines = {
    analystOutline: () => ({
      json: {
        title: 'Habit Tracker',
        notes: [
          { id: 'ASM-001', text: text('note', 'One person uses each device.') },
          { id: 'Q-001', text: text('note', 'Are reminders needed?') },
          { id: 'CON-001', text: text('note', 'No data leaves the European Union.') },
        ],
        stories: many(size.stories, (n) => ({
          id: id('US', n),
          text: text('note', `As a user, I want feature ${n}, so that I keep my habits.`),
        })),
        requirements: [...many(size.functional, (n) => id('FR', n)), ...many(size.qualities, (n) => id('NFR', n))].map(
          (name, index) => ({
            ...{ id: name, title: text('title', `Capability ${index + 1}`), priority: 'must' },
            stories: [id('US', (index % size.stories) + 1)],
          }),
        ),
      },
    }),
    architectOutline: (call) => ({
      json: {
        stack: many(size.components, (n) => ({ id: id('TECH', n), layer: `Layer ${n}`, choice: 'SQLite' })),
        components: many(size.components, (n) => ({
          ...{
            id: id('CMP', n),
            title: text('title', `Part "${n}"`),
            responsibility: text('note', 'It does one thing.'),
          },
          requirements: share(requirementsIn(call), n, size.components),
          dependsOn: n > 1 ? [id('CMP', n - 1)] : [],
        })),
        adrs: many(size.adrs, (n) => ({
          id: id('ADR', n),
          title: text('title', `Choose option ${n}`),
          requirements: ['FR-001'],
        })),
      },
    }),
    plannerOutline: (call) => ({
      json: {
        tasks: many(size.tasks, (n) => ({
          ...{
            id: id('T', n),
            title: text('title', `Build step ${n}`),
            components: ['CMP-001'],
            hours: Math.min(n + 1, 8),
          },
          requirements: share(requirementsIn(call), n, size.tasks),
          dependsOn: n > 1 ? [id('T', Math.floor(n / 2))] : [],
        })),
        risks: many(size.risks, (n) => ({ id: id('RISK', n), title: text('title', `Conflict ${n}`) })),
      },
    }),
  };
  const perRole = ROLES.flatMap((role) => [
    [`${role}Detail`, detail],
    [`${role}Revision`, revision(role)],
    [`${role}Refinement`, () => patch(role)],
    [`${role}Judge`, () => verdict(92)],
  ]);
  return { ...outlines, ...Object.fromEntries(perRole), router: () => ({ json: { wants: 'unclear' } }) };
}
