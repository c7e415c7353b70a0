import * as nouns from './words/nouns.ts';
import * as talk from './words/talk.ts';
import * as verbs from './words/verbs.ts';

const opensWith = (source: string): RegExp => new RegExp(`^(?:${source})(?: |$)`);
const contains = (source: string): RegExp => new RegExp(`(?:^| )(?:${source})(?: |$)`);
const endsWith = (source: string): RegExp => new RegExp(`(?:^| )(?:${source})$`);
const exactly = (source: string): RegExp => new RegExp(`^(?:${source})$`);

const ANY_PRODUCT = `(?:${nouns.PRODUCT}|${nouns.LOOSE_PRODUCT})`;
const WAIVER = '(?:i |we )?(?:dont|do not|no(?! code)|not|never|skip|without|stop|keine?|nicht|pas|sans|sin)';
const FILLER = '(?:(?:need|want|bother|to|for|with|you|the|any|more|do|a|de) ){0,4}';
const HAVING_DONE = '(?:(?:i|we|ive|weve|have|already|just) ){1,4}';

export const JOINER = exactly('and|then|but|so|plus|before|und|dann|aber|et|puis|mais|y|luego|pero');
export const SEQUENCE = opensWith('then|first|also|after that|afterwards|before|dann|danach|puis|ensuite|luego');
export const CHAT_WORD = exactly(talk.CHAT_WORD);
export const FIXED_PHRASE = exactly(nouns.FIXED_PHRASE);
export const AFTER_WAIVER = exactly('now|just|only');
export const THANKS = opensWith(
  '(?:thanks?|thank you|thx|cheers|danke|merci|gracias)(?: w+){0,2} (?:for|fur|pour|por)',
);
export const SIGNS_OFF = /^(?:\w+\W+)?(?:thanks|thank you|thx|cheers|bye|goodbye|danke|merci|gracias)\b/i;
export const REMARK = exactly('the \\w+ (?:is|are|was|were|found) \\w+');
export const PLEASANTRY = opensWith(talk.PLEASANTRY);

/** How a clause opens. */
export const OPENS = {
  leadIn: opensWith(verbs.LEAD_IN),
  research: opensWith(verbs.RESEARCH_VERB),
  inquiry: opensWith(verbs.INQUIRY_VERB),
  build: opensWith(verbs.BUILD_VERB),
  make: opensWith(verbs.MAKE_VERB),
  wish: opensWith(verbs.WISH),
  suggestion: opensWith('(?:what|how) about'),
  mayWeHave: opensWith('(?:can|could|may|would|will) (?:i|we) have'),
  list: opensWith('(?:\\w+ ){0,3}(?:list|shortlist|ranking|roundup) of'),
  chore: opensWith(verbs.CHORE_VERB),
  questionWord: opensWith(talk.QUESTION_WORD),
  auxiliary: opensWith(talk.AUXILIARY),
  determiner: opensWith(talk.DETERMINER),
  indefinite: opensWith('an?|eine?|une?|una'),
  makesOne: opensWith(`${verbs.MAKE_VERB} (?:something|(?:an? \\w+ )?one|ours|our own)`),
  own: opensWith('my|this|these'),
  link: opensWith(talk.LINK),
  behaviour: opensWith(
    '(?:an? (?:\\w+ )?way|some way|a place|somewhere) (?:to|for|of|where)|something (?:that|which|to|where)',
  ),
};

/** What a noun phrase names, judged by its last word. */
export const NAMES = {
  product: endsWith(nouns.PRODUCT),
  anyProduct: endsWith(ANY_PRODUCT),
  specDocument: endsWith(nouns.SPEC_DOCUMENT),
  report: endsWith(nouns.REPORT),
  notSoftware: endsWith(nouns.NOT_SOFTWARE),
  pastime: endsWith(nouns.PASTIME),
};

/** What a clause holds anywhere. */
export const HOLDS = {
  link: contains(talk.LINK),
  product: contains(nouns.PRODUCT),
  anyProduct: contains(`${ANY_PRODUCT}s?`),
  topicCue: contains(nouns.TOPIC_CUE),
  subject: contains(`${nouns.TOPIC_CUE}|${nouns.REPORT}|${nouns.PRODUCT}s?`),
  greeting: contains(talk.GREETING),
  /** An abstract noun, or a setting: "roman concrete durability", "microplastics in water". */
  topicShape: contains('\\w{3,}(?:tions?|sions?|ments?|ity|ance|ence|ism|ics|ogy|egy|egies)|in|on|of|across|outside'),
  article: contains('an?'),
  personal: contains(talk.PERSONAL),
  vague: contains(talk.VAGUE),
  workspace: contains(`(?:this|that|these|my) (?:\\w+ )?${talk.WORKSPACE}s?|the ${talk.WORKSPACE}s?(?: \\w+)?$`),
  description: contains('that|which|where|to|lets?|can|should|must|das|die|qui|que'),
  ownResearch: contains(`(?:after|by|once you) ${verbs.RESEARCH_VERB}`),
  howOthersBuild: new RegExp(`(?:^| )how .*(?:${verbs.BUILD_VERB}|plan)$`),
};

/** Work that the user declines or has done. Anchored, so that a "don't" inside the topic changes nothing. */
export const WAIVES = {
  research: opensWith(
    `${WAIVER} ${FILLER}(?:${verbs.RESEARCH_VERB}|${verbs.INQUIRY_VERB}|report)` +
      '(?! (?:if|whether|what|how|why|which))|' +
      `${HAVING_DONE}(?:researched|investigated|compared|analy[sz]ed|looked into|(?:did|done|finished) .*research)|` +
      '(?:the )?research (?:is |was )?(?:already )?(?:done|finished|complete|not needed)',
  ),
  spec: opensWith(
    `${WAIVER} ${FILLER}(?:${verbs.BUILD_VERB}|plan|make|create)|${HAVING_DONE}(?:built|designed|planned)|` +
      '(?:the )?(?:spec|design|plan) (?:is |was )?(?:already )?(?:done|finished|complete|not needed)',
  ),
};

/** "a data model for the new app" */
export const PLANS_SOFTWARE = opensWith(
  `(?:need )?(?:\\w+ ){0,2}(?:${nouns.SPEC_DOCUMENT}|${nouns.PLANNING_NOUN}) ` +
    `(?:for (?:an?|our|my)|(?:for )?the new) (?:\\w+ ){0,4}${ANY_PRODUCT}`,
);

/** Set phrases that describe software without a verb of building at their head. */
export const DESCRIBES_SOFTWARE = [
  opensWith('(?:app|product|feature|software|saas) (?:idea|request)'),
  opensWith('as an? .+ i (?:want|need) to'),
  opensWith('(?:the |our )?\\w+s (?:should|must|need to) be able to'),
  opensWith('(?:break|split|turn) .*into (?:\\w+ )?(?:tasks|tickets|stories|requirements)'),
  opensWith(`(?:turn|convert|migrate|port) .+ (?:into|to) an? (?:\\w+ ){0,3}${nouns.PRODUCT}`),
  opensWith('(?:like )?\\w+ but for'),
  // German puts the verb last.
  opensWith('ein(?:en?)? .+ (?:bauen|entwickeln|entwerfen|programmieren)$'),
  opensWith(`ein(?:en?)? (?:\\w+ )?\\w*${ANY_PRODUCT} .*(?:erstellen|planen|machen)$`),
];

export const COMPARES = contains('vs(?! code)|versus|best|most|cheapest|top');
/** "airbnb for parking" and "yoga for runners" have one shape, and only one is a topic. */
export const NAME_FOR_SOMETHING = opensWith('\\w+ for');
export const NO_SUBJECT = opensWith('do (?:something|anything|it|that|this)|(?:whats|what is)(?: \\d+)+$');
/** "Is it done yet?" is about something that only the asker knows. */
export const POINTS_BACK = exactly(
  `(?:${talk.QUESTION_WORD} (?:\\w+ )?)?${talk.AUXILIARY} (?:it|that|this|they|we)(?: \\w+){1,2}`,
);
export const PLANS_IT = exactly('plan (?:out )?(?:it|this|that|one)(?: out)?');
export const DOUBLES_AS_NOUN = opensWith('research|study|survey|search|review|list');
export const ONLY_A_VERB = opensWith('implement|automate|spec');
export const VERB_LAST_RESEARCH = endsWith('recherchieren|herausfinden|vergleichen|untersuchen');

/** "How would I build this?" may want a report or a design. */
export const ASKS_HOW_TO_BUILD = opensWith(
  `how (?:(?:do|would|should|can|could) (?:i|we|you)|to) (?:${verbs.BUILD_VERB}|structure|make|create) ` +
    `(?:an?|my|our|this)|what should (?:i|we) ${verbs.BUILD_VERB}`,
);
