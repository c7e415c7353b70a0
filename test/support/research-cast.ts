import { CHECKER_SYSTEM } from '../../functions/research/prompts/checking.ts';
import { PLANNER_SYSTEM } from '../../functions/research/prompts/planning.ts';
import {
  GAP_QUERIES_SYSTEM,
  QUERY_SYSTEM,
  SCOUT_NOTES_SYSTEM,
  SCOUT_SYSTEM,
  SEARCHER_SYSTEM,
} from '../../functions/research/prompts/scouting.ts';
import {
  EDITOR_SYSTEM,
  NEXT_STEPS_TASK,
  OTHER_AIS_SYSTEM,
  SUMMARY_TASK,
  WRITER_SYSTEM,
} from '../../functions/research/prompts/writing.ts';
import { FETCH_SYSTEM, SEARCH_SYSTEM } from '../../shared/evidence/web/claude-tools.ts';
import { fetchBlocks, searchBlocks } from './anthropic-server.ts';
import { numberFrom } from './web.ts';

/** A scripted model for each research role. Each works from its prompt alone, as a real one must. */

const ROLES = new Map([
  [SCOUT_SYSTEM, 'scout'],
  [SCOUT_NOTES_SYSTEM, 'scoutNotes'],
  [PLANNER_SYSTEM, 'planner'],
  [QUERY_SYSTEM, 'query'],
  [SEARCHER_SYSTEM, 'search'],
  [GAP_QUERIES_SYSTEM, 'gaps'],
  [SEARCH_SYSTEM, 'search'],
  [FETCH_SYSTEM, 'fetch'],
  [WRITER_SYSTEM, 'writer'],
  [CHECKER_SYSTEM, 'checker'],
  [OTHER_AIS_SYSTEM, 'comparer'],
]);

export function roleOf({ system, user }) {
  if (system !== EDITOR_SYSTEM) return ROLES.get(system);
  if (user.endsWith(SUMMARY_TASK)) return 'summary';
  return user.endsWith(NEXT_STEPS_TASK) ? 'nextSteps' : 'answer';
}

export function tagsIn(text, tag) {
  return [...text.matchAll(new RegExp(`<${tag}( [^>]*)?>\\n([^]*?)\\n</${tag}>`, 'g'))].map(
    ([, attributes = '', body]) => ({
      ...Object.fromEntries([...attributes.matchAll(/(\w+)="([^"]*)"/g)].map(([, name, value]) => [name, value])),
      text: body,
    }),
  );
}

export function headingOf({ user }) {
  return user.match(/Write the section: (.*)$/)?.[1];
}

export function focusOf({ user }) {
  return user.match(/^(?:Focus|Your angle): (.*)$/m)?.[1];
}

export function cite(sentence, ...ids) {
  return sentence.replace(/\.?$/, ` ${ids.map((id) => `[${id}]`).join('')}.`);
}

/** Each whole sentence of the prompt's passages, with the ID to cite for it. */
export function factsIn({ user }) {
  return tagsIn(user, 'passage').flatMap(({ id, text }) =>
    text
      .split(/(?<=\.)\s+/)
      .filter((sentence) => /^[A-Z].{20,}\.$/.test(sentence))
      .map((sentence) => ({ id, sentence })),
  );
}

/** Sentences spread over the passages, and different for each seed, up to a length. */
function retell(call, seed, characters) {
  const shuffled = factsIn(call).sort(
    (left, right) => numberFrom(seed + left.sentence) - numberFrom(seed + right.sentence),
  );
  const told = [];
  let length = 0;
  for (const { id, sentence } of shuffled) {
    if (length >= characters) break;
    told.push(cite(sentence, id));
    length += sentence.length + 1;
  }
  return told;
}

function padded(text, characters) {
  return text.padEnd(characters, ' sodium-ion grid storage').slice(0, characters).trim();
}

export function verdicts(call, problemOf = () => undefined) {
  const claims = tagsIn(call.user, 'claim').map((claim) => ({ ...claim, n: Number(claim.n) }));
  const problems = claims.flatMap((claim) => {
    const problem = problemOf(claim) ?? (claim.code_check && { verdict: 'unsupported' });
    return problem ? [{ claim: claim.n, reason: 'the passage does not say this', rewrite: '', ...problem }] : [];
  });
  const passed = claims.filter(({ n }) => !problems.some(({ claim }) => claim === n));
  const numbers = (isCited) => passed.filter(({ text }) => /\[p\d+\]/.test(text) === isCited).map(({ n }) => n);
  const primary = claims.slice(0, 1).flatMap(({ text }) => text.match(/(?<=\[)p\d+/) ?? []);
  return { json: { problems, supported: numbers(true), noFact: numbers(false), primary } };
}

const SCOUT_NOTES = padded(
  'Leads: cycle life disputed; cell prices falling; few plants connected; cold-weather efficiency;',
  320,
);

export function researchCast(web, { sectionCharacters = 400, deepAngles = 4 } = {}) {
  const aimOf = ({ user }) => user.match(/Your search is for: (.*)$/)[1];
  const queryFor = (call, aim) => padded(`${focusOf(call).slice(0, 8)}${aim}`, 60);
  return {
    scout: ({ user }) => {
      const query = padded(`scouting ${numberFrom(user)}`, 60);
      return { content: [...searchBlocks(query, web.hitsFor(query)), { type: 'text', text: SCOUT_NOTES }] };
    },
    scoutNotes: () => SCOUT_NOTES,
    planner: ({ user }) => {
      const amount = user.endsWith('2 to 3 angles.') ? 3 : deepAngles;
      const standard = tagsIn(user, 'standard_headings')[0].text.split('\n');
      // Dealt out like cards, so that report order differs from angle order.
      const angles = Array.from({ length: amount }, (_, index) => {
        const headings = [standard[index], standard[index + amount] ?? `Field Results ${'ABCDEF'[index]}`];
        return { focus: padded(`Angle ${index + 1} on`, 120 - headings.join('').length), headings };
      });
      return { json: { angles } };
    },
    query: (call) => ({ json: { query: queryFor(call, aimOf(call)) } }),
    gaps: (call) => ({ json: { queries: [queryFor(call, 'one gap'), queryFor(call, 'another')] } }),
    search: (call) => {
      const query = tagsIn(call.user, 'query')[0]?.text ?? queryFor(call, aimOf(call));
      return { content: [...searchBlocks(query, web.hitsFor(query)), { type: 'text', text: 'done' }] };
    },
    fetch: ({ user }) => ({ content: [...fetchBlocks(user), { type: 'text', text: 'done' }] }),
    writer: (call) => retell(call, headingOf(call), sectionCharacters).join(' ') || 'GAP: Nothing on this was found.',
    checker: (call) => verdicts(call),
    summary: (call) => retell(call, 'summary', 500).join(' ') || 'NONE',
    answer: (call) => retell(call, call.user.slice(-200), 430).join(' ') || 'NONE',
    nextSteps: () =>
      [
        '- Ask each supplier for cycle-life results that an independent laboratory has measured.',
        '- Get firm quotations for whole systems, since cell prices leave out most of the cost.',
        '- Visit a plant that is already connected, and ask its operator about winter efficiency.',
        '- Check with your insurer whether the chemistry changes the terms of your cover.',
      ].join('\n'),
    comparer: () => ({
      json: {
        points: [
          { stance: 'Diverges', text: 'ChatGPT says that no plant is connected yet, but our sources show several.' },
          { stance: 'agrees', text: 'ChatGPT also finds that cell prices are falling.' },
          { stance: 'agrees', text: 'Gemini also reports good efficiency in cold weather.' },
          { stance: 'diverges', text: 'Grok claims a market of 987654 units, see https://made-up.example/report.' },
        ],
      },
    }),
  };
}
