import { openingSentences, type Sentence } from './clauses.ts';
import { HOLDS, OPENS, SIGNS_OFF } from './patterns.ts';
import { readClause, type Signal } from './signals.ts';

export type Route = 'research' | 'spec' | 'ask' | 'none';
export type Routing = { route: Route; confident: boolean; reason: string };

const SHORTEST_REQUEST = 5;
const LONGEST_SIGN_OFF = 60;

/** Further into a file, questions and orders are its content and no longer the request. */
const SENTENCES_READ = 6;
const SENTENCES_AFTER_REQUEST = 2;

const RESEARCH_REQUESTS: Signal[] = ['researchOrder', 'inquiry', 'question'];
const SPEC_REQUESTS: Signal[] = ['buildOrder', 'wish'];
const REQUESTS = [...RESEARCH_REQUESTS, ...SPEC_REQUESTS];
const PREAMBLE: Signal[] = ['smallTalk', 'noResearch', 'noSpec'];

const MIXED = 'it describes software but also asks a question';
const BOTH = 'it asks for both research and a spec';

const sure = (route: Route, reason: string): Routing => ({ route, confident: true, reason });
const unsure = (reason: string): Routing => ({ route: 'ask', confident: false, reason });

function readSentence({ clauses, questionMark }: Sentence): Signal[] {
  const signals: Signal[] = [];
  let leads = true;
  let describing = false;
  let asking = false;
  for (const clause of clauses) {
    let signal = readClause(clause, { leads, questionMark });
    // After "compare the rivals and", a verb of building is an order whatever its object.
    const followsResearch = signals.at(-1) === 'researchOrder' || signals.at(-1) === 'inquiry';
    const builds = OPENS.build.test(clause.text) || OPENS.makesOne.test(clause.text);
    if (signal === 'unclear' && followsResearch && builds) signal = 'buildOrder';
    // "an app to search and compare fares" and "how do teams design and build a compiler" are one request each.
    const continues = describing ? signal === 'inquiry' : asking && signal === 'buildOrder';
    if (continues && !clause.sequenced) continue;
    signals.push(signal);
    if (signal === 'buildOrder' && HOLDS.ownResearch.test(clause.text)) signals.push('researchOrder');
    leads &&= PREAMBLE.includes(signal);
    describing ||= [...SPEC_REQUESTS, 'idea'].includes(signal) && HOLDS.description.test(clause.text);
    asking = RESEARCH_REQUESTS.includes(signal) && HOLDS.howOthersBuild.test(clause.text);
  }
  return signals;
}

function readOpening(sentences: Sentence[]): Signal[] {
  const read = sentences.slice(0, SENTENCES_READ).map(readSentence);
  const request = read.findIndex((signals) => signals.some((signal) => REQUESTS.includes(signal)));
  const end = request < 0 ? read.length : request + 1 + SENTENCES_AFTER_REQUEST;
  return read.slice(0, end).flat();
}

function routeRequest(signals: Signal[]): Routing | undefined {
  const ordersResearch = signals.includes('researchOrder') || signals.includes('inquiry');
  const first = signals.find((signal) => REQUESTS.includes(signal) || signal === 'idea');
  if (signals.some((signal) => SPEC_REQUESTS.includes(signal))) {
    if (ordersResearch) return sure('ask', BOTH);
    if (signals.includes('noSpec') && signals.includes('question')) return sure('research', 'it asks a question');
    if (!signals.includes('question')) return sure('spec', 'it asks to build something');
    if (first === 'question' && signals.includes('buildOrder')) return sure('ask', BOTH);
    return unsure(MIXED);
  }
  if (!ordersResearch && !signals.includes('question')) return undefined;
  if (first === 'idea' && !signals.includes('researchOrder')) return unsure(MIXED);
  if (ordersResearch) return sure('research', 'it asks to find something out');
  if (signals.includes('noResearch')) return unsure('it asks a question but wants no research');
  return sure('research', 'it asks a question');
}

/** With no request, only the first thing said is trusted: any fragment of a long text can look like a topic. */
function routeHint(signals: Signal[], text: string): Routing {
  const said = signals.filter((signal) => !PREAMBLE.includes(signal));
  if (signals.every((signal) => signal === 'smallTalk')) return sure('none', 'it is small talk');
  if (said.includes('idea') && said[0] !== 'topic' && said[0] !== 'chore' && !signals.includes('noSpec')) {
    return sure('spec', 'it describes a piece of software');
  }
  if (said[0] === 'chore') return sure('none', 'it asks for neither research nor a spec');
  const onlyTopic = said[0] === 'topic' && said.length <= 3 && !said.includes('idea') && !said.includes('chore');
  if (onlyTopic && !signals.includes('noResearch')) return sure('research', 'it names a topic');
  if (text.length <= LONGEST_SIGN_OFF && SIGNS_OFF.test(text)) return sure('none', 'it is small talk');
  return unsure('it does not say whether to research or to build');
}

/** Chooses a workflow without a model. A wrong start spends money, so doubt gives `ask`. */
export function routeByRules(text: string): Routing {
  const trimmed = text.trim();
  if (trimmed.length < SHORTEST_REQUEST) return sure('none', 'it is too short to be a request');
  if (!/\p{L}/u.test(trimmed)) return sure('none', 'it has no words');
  const signals = readOpening(openingSentences(trimmed));
  const request = routeRequest(signals);
  if (request && !/\s/.test(trimmed)) return unsure('it names no subject');
  return request ?? routeHint(signals, trimmed);
}

/** Of a request for both research and a spec, the clause that says what to build. */
export function buildClauseOf(text: string): string | undefined {
  if (routeByRules(text).reason !== BOTH) return undefined;
  const clauses = openingSentences(text).flatMap((sentence) => sentence.clauses);
  const ordered = clauses.find((clause) =>
    SPEC_REQUESTS.includes(readClause(clause, { leads: true, questionMark: false })),
  );
  return (ordered ?? clauses.find((clause) => OPENS.build.test(clause.text)))?.text;
}
