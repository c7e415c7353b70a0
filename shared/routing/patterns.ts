import * as words from './vocabulary.ts';

const opensWith = (source: string): RegExp => new RegExp(`^(?:${source})(?: |$)`);
const contains = (source: string): RegExp => new RegExp(`(?:^| )(?:${source})(?: |$)`);
const endsWith = (source: string): RegExp => new RegExp(`(?:^| )(?:${source})$`);
const exactly = (source: string): RegExp => new RegExp(`^(?:${source})$`);

const ANY_PRODUCT = `(?:${words.PRODUCT}|${words.LOOSE_PRODUCT})`;
const WAIVER = '(?:i |we )?(?:dont|do not|no|not|never|skip|without|stop|keine?|nicht|pas|sans|sin)';
const FILLER = '(?:(?:need|want|bother|to|for|with|you|the|any|more|do|a|de) ){0,4}';
const HAVING_DONE = '(?:(?:i|we|ive|weve|have|already|just) ){1,4}';

export const JOINER = exactly('and|then|but|so|plus|before|und|dann|aber|et|puis|mais|y|luego|pero');
export const SEQUENCE = opensWith('then|first|also|after that|afterwards|before|dann|danach|puis|ensuite|luego');
export const CHAT_WORD = exactly(words.CHAT_WORD);
export const PLEASANTRY = opensWith(
  'thanks?|thx|cheers|danke|merci|gracias|hope you|have an? (?:good|great|nice|lovely)|(?:are|were) you|how (?:are you|' +
    'was your|is your|do you feel)|(?:whats|what is) your|do you (?:like|have|ever|feel)|youre|you are|that was|' +
    'good (?:morning|night|luck)|see you|(?:im|i am) (?:just )?(?:bored|tired|fine|good|back|off|saying)',
);

/** How a clause opens. */
export const OPENS = {
  leadIn: opensWith(words.LEAD_IN),
  research: opensWith(words.RESEARCH_VERB),
  inquiry: opensWith(words.INQUIRY_VERB),
  build: opensWith(words.BUILD_VERB),
  make: opensWith(words.MAKE_VERB),
  wish: opensWith(words.WISH),
  chore: opensWith(words.CHORE_VERB),
  questionWord: opensWith(words.QUESTION_WORD),
  auxiliary: opensWith(words.AUXILIARY),
  determiner: opensWith(words.DETERMINER),
  indefinite: opensWith('an?|eine?|une?|una'),
  link: opensWith(words.LINK),
  behaviour: opensWith('(?:a way|some way|a place|somewhere) (?:to|for|of|where)|something (?:that|which|to|where)'),
};

/** What a noun phrase names, judged by its last word. */
export const NAMES = {
  product: endsWith(words.PRODUCT),
  anyProduct: endsWith(ANY_PRODUCT),
  specDocument: endsWith(words.SPEC_DOCUMENT),
  report: endsWith(words.REPORT),
  notSoftware: endsWith(words.NOT_SOFTWARE),
  pastime: endsWith(words.PASTIME),
};

/** What a clause holds anywhere. */
export const HOLDS = {
  link: contains(words.LINK),
  product: contains(words.PRODUCT),
  anyProduct: contains(`${ANY_PRODUCT}s?`),
  topicCue: contains(words.TOPIC_CUE),
  personal: contains(words.PERSONAL),
  vague: contains(words.VAGUE),
  workspace: contains(`(?:this|that|these|my) (?:\\w+ )?${words.WORKSPACE}|the ${words.WORKSPACE}(?: \\w+)?$`),
  description: contains('that|which|where|to|lets?|can|should|must|das|die|qui|que'),
  ownResearch: contains(`(?:after|by|once you) ${words.RESEARCH_VERB}`),
  howOthersBuild: new RegExp(`(?:^| )how .*(?:${words.BUILD_VERB}|plan)$`),
};

/** Work that the user declines or has done. Anchored, so that a "don't" inside the topic changes nothing. */
export const WAIVES = {
  research: opensWith(
    `${WAIVER} ${FILLER}(?:${words.RESEARCH_VERB}|${words.INQUIRY_VERB}|report)(?! (?:if|whether|what|how|why|which))|` +
      `${HAVING_DONE}(?:researched|investigated|compared|analy[sz]ed|looked into|(?:did|done|finished) .*research)|` +
      '(?:the )?research (?:is |was )?(?:already )?(?:done|finished|complete|not needed)',
  ),
  spec: opensWith(
    `${WAIVER} ${FILLER}(?:${words.BUILD_VERB}|plan|make|create)|${HAVING_DONE}(?:built|designed|planned)|` +
      '(?:the )?(?:spec|design|plan) (?:is |was )?(?:already )?(?:done|finished|complete|not needed)',
  ),
};

/** Set phrases that describe software without a verb of building at their head. */
export const DESCRIBES_SOFTWARE = [
  opensWith('(?:app|product|feature|software|saas) (?:idea|request)'),
  opensWith('as an? .+ i (?:want|need) to'),
  opensWith('(?:the )?(?:users?|admins?|customers?) (?:should|must|need to) be able to'),
  opensWith('(?:break|split|turn) .*into (?:\\w+ )?(?:tasks|tickets|stories|requirements)'),
  opensWith(`(?:turn|convert) .+ into an? (?:\\w+ ){0,3}${words.PRODUCT}`),
  opensWith(`${words.SPEC_DOCUMENT} for (?:an?|our|my) (?:\\w+ ){0,4}${ANY_PRODUCT}`),
  // German puts the verb last.
  opensWith('ein(?:en?)? .+ (?:bauen|entwickeln|entwerfen|programmieren)$'),
  opensWith(`ein(?:en?)? (?:\\w+ )?\\w*${ANY_PRODUCT} .*(?:erstellen|planen|machen)$`),
];

export const VERB_LAST_RESEARCH = endsWith('recherchieren|herausfinden|vergleichen|untersuchen');

/** "How would I build this?" may want a report or a design. */
export const ASKS_HOW_TO_BUILD = opensWith(
  `how (?:(?:do|would|should|can|could) (?:i|we|you)|to) (?:${words.BUILD_VERB}|structure|make|create) (?:an?|my|our|this)`,
);
