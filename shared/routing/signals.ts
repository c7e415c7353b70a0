import type { Clause } from './clauses.ts';
import {
  ASKS_HOW_TO_BUILD,
  CHAT_WORD,
  COMPARES,
  DESCRIBES_SOFTWARE,
  DOUBLES_AS_NOUN,
  HOLDS,
  NAME_FOR_SOMETHING,
  NAMES,
  NO_SUBJECT,
  ONLY_A_VERB,
  OPENS,
  PLANS_IT,
  PLANS_SOFTWARE,
  POINTS_BACK,
  VERB_LAST_RESEARCH,
  WAIVES,
} from './patterns.ts';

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
const LONGEST_CHORE = 7;
const LONGEST_GREETING = 4;
const CHAT_SHARE = 0.75;

function after(opening: RegExp, text: string): string | undefined {
  return opening.test(text) ? text.replace(opening, '') : undefined;
}

/** "a research tool for students" gives "a research tool", whose last word says what is meant. */
function nounPhrase(text: string): string {
  const end = text.search(HOLDS.link);
  return end > 0 ? text.slice(0, end) : text;
}

/** Software that is named in "a list of" is what the list is about, and not what is wanted. */
function readList(object: string): Signal | undefined {
  if (!OPENS.list.test(object) || NAMES.anyProduct.test(nounPhrase(object))) return undefined;
  const listed = object.replace(OPENS.list, '');
  if (NAMES.specDocument.test(nounPhrase(listed))) return 'buildOrder';
  return COMPARES.test(listed) || HOLDS.topicCue.test(listed) ? 'inquiry' : 'unclear';
}

function readObject(object: string): Signal | undefined {
  const list = readList(object);
  if (list) return list;
  const phrase = nounPhrase(object);
  if (NAMES.specDocument.test(phrase) || PLANS_SOFTWARE.test(object)) return 'buildOrder';
  if (NAMES.report.test(phrase)) return 'inquiry';
  if (NAMES.anyProduct.test(phrase)) return 'buildOrder';
  if (NAMES.pastime.test(phrase)) return 'chore';
  if (OPENS.behaviour.test(object) || HOLDS.product.test(phrase)) return 'buildOrder';
  return undefined;
}

function readResearchVerb(text: string): Signal | undefined {
  const object = after(OPENS.research, text) ?? after(OPENS.inquiry, text);
  if (object === undefined) return VERB_LAST_RESEARCH.test(text) ? 'inquiry' : undefined;
  // In "research assistant for law students" the verb is half of a product's name.
  const phrase = nounPhrase(object);
  if (DOUBLES_AS_NOUN.test(text) && !phrase.includes(' ') && NAMES.anyProduct.test(phrase)) {
    return NAMES.product.test(phrase) || HOLDS.personal.test(object) ? 'idea' : 'unclear';
  }
  if (HOLDS.workspace.test(object)) return 'chore';
  if (OPENS.research.test(text)) return 'researchOrder';
  // "review my essay" is about something that no search would find.
  return OPENS.own.test(object) || PLANS_SOFTWARE.test(object) ? 'unclear' : 'inquiry';
}

function readBuildVerb(text: string): Signal | undefined {
  const object = after(OPENS.build, text);
  if (object === undefined) return undefined;
  if (NAMES.notSoftware.test(nounPhrase(object)) && !HOLDS.product.test(object)) return 'unclear';
  if (OPENS.determiner.test(object))
    return readList(object) ?? (readObject(object) === 'chore' ? 'chore' : 'buildOrder');
  // With no article the verb may be a noun: "design patterns", "building regulations".
  if (HOLDS.topicCue.test(nounPhrase(object)) || OPENS.link.test(object)) return undefined;
  if (readObject(object) === 'buildOrder' || ONLY_A_VERB.test(text)) return 'buildOrder';
  return 'unclear';
}

function readMakeVerb(text: string): Signal | undefined {
  const object = after(OPENS.make, text);
  if (object === undefined) return undefined;
  if (text.startsWith('do ')) return OPENS.indefinite.test(object) ? readObject(object) : undefined;
  if (PLANS_IT.test(text)) return 'buildOrder';
  const signal = readObject(object);
  if (signal) return signal;
  if (HOLDS.workspace.test(object) && !NAMES.anyProduct.test(object)) return 'chore';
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

/** "What about an app that..." and "Could we have a report on..." are wishes in the form of a question. */
function readSuggestion(text: string, place: Place): Signal | undefined {
  const object = after(OPENS.suggestion, text) ?? after(OPENS.mayWeHave, text);
  if (object === undefined) return undefined;
  const signal = OPENS.indefinite.test(object) ? readObject(object) : undefined;
  if (signal) return signal === 'buildOrder' ? 'wish' : signal;
  const staysQuestion = OPENS.mayWeHave.test(text) || readBarePhrase(object, place) === 'topic';
  return staysQuestion ? undefined : 'unclear';
}

function readQuestion(text: string, place: Place): Signal | undefined {
  // Inside a sentence, "which" and "is" seldom open a question.
  if (!place.leads && !place.questionMark) return undefined;
  if (!OPENS.questionWord.test(text) && !OPENS.auxiliary.test(text)) return undefined;
  const tooShort = text.split(' ').length < 3;
  if (NO_SUBJECT.test(text) || POINTS_BACK.test(text)) return 'unclear';
  return tooShort || ASKS_HOW_TO_BUILD.test(text) || HOLDS.workspace.test(text) ? 'unclear' : 'question';
}

function readChore(text: string): Signal | undefined {
  const object = after(OPENS.chore, text);
  if (object === undefined) return undefined;
  if (object.split(' ').length > LONGEST_CHORE) return 'unclear';
  if (OPENS.determiner.test(object)) return readObject(object) === 'inquiry' ? 'inquiry' : 'chore';
  // "open source licences" and "email client for seniors" only look like orders.
  const phrase = nounPhrase(text);
  if (HOLDS.topicCue.test(text) || NAMES.product.test(phrase)) return undefined;
  return phrase.split(' ').length <= 3 && !text.startsWith('open source') ? 'chore' : 'unclear';
}

function isMostlyChat(words: string[]): boolean {
  if (words.length <= LONGEST_GREETING && words.some((word) => HOLDS.greeting.test(word))) return true;
  return words.filter((word) => CHAT_WORD.test(word)).length / words.length >= CHAT_SHARE;
}

function readBarePhrase(text: string, place: Place): Signal {
  const words = text.split(' ');
  const phrase = nounPhrase(text);
  if (PLANS_SOFTWARE.test(text) && !HOLDS.topicCue.test(phrase)) return 'wish';
  if (isMostlyChat(words) && !HOLDS.subject.test(text)) return 'smallTalk';
  if (!place.leads || words.length < 2) return 'unclear';
  if (OPENS.behaviour.test(text)) return 'idea';
  if (HOLDS.personal.test(phrase) || HOLDS.vague.test(phrase)) return 'unclear';
  // A determiner in second place marks an order whose verb is in no list.
  if (OPENS.determiner.test(words.slice(1).join(' ')) && !NAMES.product.test(words[0] ?? '')) return 'unclear';

  const indefinite = OPENS.indefinite.test(text);
  const cued = HOLDS.topicCue.test(phrase) || NAMES.report.test(phrase);
  const comparing = COMPARES.test(phrase);
  if (NAMES.product.test(phrase) && !comparing) return text.startsWith('the ') ? 'unclear' : 'idea';
  if (NAMES.anyProduct.test(phrase) && !comparing) return indefinite ? 'idea' : 'unclear';
  if (indefinite && NAMES.report.test(phrase)) return 'inquiry';
  if (cued) return 'topic';
  if (indefinite || HOLDS.personal.test(text) || HOLDS.vague.test(text)) return 'unclear';
  if (HOLDS.topicCue.test(text)) return 'topic';
  if (NAME_FOR_SOMETHING.test(text) || HOLDS.article.test(text)) return 'unclear';
  const plainTopic = words.length >= 3 && words.length <= LONGEST_TOPIC && !HOLDS.anyProduct.test(text);
  // Any few words could be a topic, so it must also look like one.
  return plainTopic && HOLDS.topicShape.test(text) ? 'topic' : 'unclear';
}

/** The first reader with an answer wins, so a verb beats whatever its object mentions. */
export function readClause({ text, smallTalk }: Clause, place: Place): Signal {
  if (WAIVES.research.test(text)) return 'noResearch';
  if (WAIVES.spec.test(text)) return 'noSpec';
  if (DESCRIBES_SOFTWARE.some((pattern) => pattern.test(text))) return 'wish';
  const request = readResearchVerb(text) ?? readBuildVerb(text) ?? readMakeVerb(text) ?? readWish(text);
  if (request) return request;
  if (smallTalk) return 'smallTalk';
  return readSuggestion(text, place) ?? readQuestion(text, place) ?? readChore(text) ?? readBarePhrase(text, place);
}
