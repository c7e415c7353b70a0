import type { Clause } from './clauses.ts';
import { ASKS_HOW_TO_BUILD, DESCRIBES_SOFTWARE, HOLDS, NAMES, OPENS, VERB_LAST_RESEARCH, WAIVES } from './patterns.ts';

/** What one clause says. */
export type Signal =
  | 'researchOrder'
  | 'inquiry'
  | 'question'
  | 'topic'
  | 'buildOrder'
  | 'wish'
  | 'idea'
  | 'noResearch'
  | 'noSpec'
  | 'chore'
  | 'smallTalk'
  | 'unclear';

/** `leads` is true when only small talk, a waiver or a label comes before the clause in its sentence. */
export type Place = { leads: boolean; questionMark: boolean };

const LONGEST_TOPIC = 12;

function after(opening: RegExp, text: string): string | undefined {
  return opening.test(text) ? text.replace(opening, '') : undefined;
}

/** "a research tool for students" gives "a research tool", whose last word says what is meant. */
function nounPhrase(text: string): string {
  const end = text.search(HOLDS.link);
  return end > 0 ? text.slice(0, end) : text;
}

function readObject(object: string): Signal | undefined {
  const phrase = nounPhrase(object);
  if (NAMES.report.test(phrase)) return 'inquiry';
  if (NAMES.anyProduct.test(phrase) || NAMES.specDocument.test(phrase)) return 'buildOrder';
  if (NAMES.pastime.test(phrase)) return 'chore';
  if (OPENS.behaviour.test(object) || HOLDS.product.test(phrase)) return 'buildOrder';
  return undefined;
}

function readResearchVerb(text: string): Signal | undefined {
  const object = after(OPENS.research, text) ?? after(OPENS.inquiry, text);
  if (object === undefined) return VERB_LAST_RESEARCH.test(text) ? 'inquiry' : undefined;
  // In "research assistant for law students" the verb is half of a product's name.
  const phrase = nounPhrase(object);
  if (/^(?:research|study|survey) /.test(text) && !phrase.includes(' ') && NAMES.product.test(phrase)) return 'idea';
  if (HOLDS.workspace.test(object)) return 'chore';
  return OPENS.research.test(text) ? 'researchOrder' : 'inquiry';
}

function readBuildVerb(text: string): Signal | undefined {
  const object = after(OPENS.build, text);
  if (object === undefined) return undefined;
  if (NAMES.notSoftware.test(nounPhrase(object)) && !HOLDS.product.test(object)) return 'unclear';
  if (OPENS.determiner.test(object)) return readObject(object) === 'chore' ? 'chore' : 'buildOrder';
  // With no article the verb may be a noun: "design patterns", "building regulations".
  if (HOLDS.topicCue.test(nounPhrase(object)) || OPENS.link.test(object)) return undefined;
  if (readObject(object) === 'buildOrder' || /^(?:implement|automate|spec)/.test(text)) return 'buildOrder';
  return 'unclear';
}

function readMakeVerb(text: string): Signal | undefined {
  const object = after(OPENS.make, text);
  if (object === undefined) return undefined;
  if (text.startsWith('do ')) return OPENS.indefinite.test(object) ? readObject(object) : undefined;
  if (/^plan (?:out )?(?:it|this|that|one)(?: out)?$/.test(text)) return 'buildOrder';
  const signal = readObject(object);
  if (signal) return signal;
  if (HOLDS.workspace.test(object)) return 'chore';
  if (HOLDS.product.test(object)) return 'buildOrder';
  return OPENS.determiner.test(object) || text.startsWith('add ') ? 'unclear' : undefined;
}

function readWish(text: string): Signal | undefined {
  const object = after(OPENS.wish, text);
  if (object === undefined) return undefined;
  if (HOLDS.topicCue.test(nounPhrase(object)) && !OPENS.indefinite.test(object)) return 'inquiry';
  const signal = readObject(object) ?? readResearchVerb(object) ?? readBuildVerb(object) ?? 'unclear';
  return signal === 'buildOrder' ? 'wish' : signal;
}

function readQuestion(text: string, place: Place): Signal | undefined {
  // Inside a sentence, "which" and "is" seldom open a question.
  if (!place.leads && !place.questionMark) return undefined;
  if (!OPENS.questionWord.test(text) && !OPENS.auxiliary.test(text)) return undefined;
  const tooShort = text.split(' ').length < 3;
  return tooShort || ASKS_HOW_TO_BUILD.test(text) || HOLDS.workspace.test(text) ? 'unclear' : 'question';
}

function readChore(text: string): Signal | undefined {
  const object = after(OPENS.chore, text);
  if (object === undefined) return undefined;
  if (OPENS.determiner.test(object)) return readObject(object) === 'inquiry' ? 'inquiry' : 'chore';
  // "open source licences" and "email client for seniors" only look like orders.
  const phrase = nounPhrase(text);
  if (HOLDS.topicCue.test(text) || NAMES.product.test(phrase)) return undefined;
  return phrase.split(' ').length <= 3 && !text.startsWith('open source') ? 'chore' : 'unclear';
}

function readBarePhrase(text: string, place: Place): Signal {
  const words = text.split(' ');
  const phrase = nounPhrase(text);
  if (!place.leads || words.length < 2) return 'unclear';
  if (OPENS.behaviour.test(text)) return 'idea';
  if (HOLDS.personal.test(phrase) || HOLDS.vague.test(phrase)) return 'unclear';
  // A determiner in second place marks an order whose verb is in no list.
  if (OPENS.determiner.test(words.slice(1).join(' '))) return 'unclear';

  const indefinite = OPENS.indefinite.test(text);
  const cued = HOLDS.topicCue.test(phrase) || NAMES.report.test(phrase);
  const comparing = /(?:^| )(?:vs|versus|best|most|cheapest|top) /.test(phrase);
  if (NAMES.product.test(phrase) && !comparing) return text.startsWith('the ') ? 'unclear' : 'idea';
  if (NAMES.anyProduct.test(phrase) && !comparing) return indefinite ? 'idea' : 'unclear';
  if (cued) return 'topic';
  if (indefinite || HOLDS.personal.test(text) || HOLDS.vague.test(text)) return 'unclear';
  if (HOLDS.topicCue.test(text)) return 'topic';
  const plainTopic = words.length >= 3 && words.length <= LONGEST_TOPIC && !HOLDS.anyProduct.test(text);
  return plainTopic ? 'topic' : 'unclear';
}

/** The first reader with an answer wins, so a verb beats whatever its object mentions. */
export function readClause({ text, smallTalk }: Clause, place: Place): Signal {
  if (WAIVES.research.test(text)) return 'noResearch';
  if (WAIVES.spec.test(text)) return 'noSpec';
  if (DESCRIBES_SOFTWARE.some((pattern) => pattern.test(text))) return 'wish';
  const request = readResearchVerb(text) ?? readBuildVerb(text) ?? readMakeVerb(text) ?? readWish(text);
  if (request) return request;
  if (smallTalk) return 'smallTalk';
  return readQuestion(text, place) ?? readChore(text) ?? readBarePhrase(text, place);
}
