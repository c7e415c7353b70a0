import { anyOf } from './any-of.ts';

export const LEAD_IN = anyOf(`
  please, pls, plz, kindly, hi, hey, hello, yo, ok, okay, well, um, hmm, just, now, also, first, next, finally,
  actually, maybe, quickly, briefly, only, instead, afterwards, after that, based on that, go ahead, thanks, sorry,
  quick (?:one|question), (?:can|could|would|will) (?:you|u|we(?! have an? )|someone), would you mind, are you able to, lets,
  let us, help (?:me|us)(?: to)?, help, time to, i was wondering if you could, do you think you could,
  (?:(?:i|we) )?(?:really |just |only )?(?:want|need|would like|would love|have)(?: you)? to, (?:i|we) wanna, wanna,
  (?:id|wed) (?:like|love)(?: you)? to, (?:i|we) need help(?: to| with)?, we should,
  (?:(?:im|i am|were|we are) )?(?:trying|look|hoping|plan|going) to, thinking (?:of|about), bitte, hallo,
  (?:kannst|konntest) du(?: mir)?, (?:konnen|konnten) sie, zuerst, danach, bonjour, salut, (?:peux|pourrais) tu,
  (?:pouvez|pourriez) vous, stp, svp, dabord, hola, por favor, puedes, podrias, primero, ayudame a, idea(?! for),
  both, roughly, basically, honestly, new idea(?! for), about(?= how)
`);

/** These ask for research wherever they stand, whereas a product may itself "compare" or "summarise". */
export const RESEARCH_VERB = anyOf(`
  research, investigate, look into, find out, dig into, read up, fact check,
  do (?:some |a bit of |the |a )?(?:\\w+ )?(?:research|digging), deep dive, recherchiere?n?, untersuchen?,
  finde heraus, recherche[rz]?, (?:fais|faire|faites) (?:une|des) recherches?, renseigne toi, investigar?,
  averiguar?
`);

export const INQUIRY_VERB = anyOf(`
  search, discover, uncover, review, inspect, probe, scrutini[sz]e, collect, describe, list, wissen, compare,
  analy[sz]e, evaluate, assess, explore, examine, study, survey, explain, summari[sz]e, benchmark, understand,
  learn, know, look up, look at, look for, search for, dig up, find, identify, gather, figure out,
  tell me (?:about|more about|how|why|what|whether|if|which|who), teach me, walk me through,
  check (?:if|whether|what|how), verify (?:that|whether), recommend, (?:im |i am )?(?:curious|wondering), i wonder,
  vergleichen?, analysieren?, erklaren?, compare[rz], analyse[rz], explique[rz]?, etudie[rz]?, cherche, comparar?,
  analizar?, explica(?:r|me)?, buscar?, (?:get|bring) me up to speed, catch me up, fill me in,
  see (?:how|what|if|whether), tell me (?:everything|all) about, check out, size up, torn between
`);

/** These ask for a spec with nearly any object. */
export const BUILD_VERB = anyOf(`
  blueprint, build, rebuild, design, redesign, develop, implement, architect, prototype, automate, spec out, spec,
  specify, scope out, scaffold, code up, code, bauen?, entwickle, entwickeln, entwirf, entwerfen, programmieren?,
  implementieren?, construis, construire, developpe[rz]?, concois, concevoir, disenar?, desarrollar?, construye,
  construir, implementar?
`);

/** These say nothing until their object is known: "write a spec", "write a report", "write a poem". */
export const MAKE_VERB = anyOf(`
  map out, structure, organi[sz]e, model, frame, conceptuali[sz]e, construct, craft, engineer, establish, make,
  create, write up, write, rewrite, draft, plan out, plan, put together, set up, generate, produce, prepare, give,
  get, add, outline, sketch out, sketch, define, launch, integrate, compile, do, whip up, come up with, erstellen?,
  schreibe?, planen?, mache?, cree[rz]?, fais, ecris, redige[rz]?, planifie[rz]?, crear?, haz(?:me)?, hacer,
  escribe, planificar?, knock up
`);

export const WISH = anyOf(`
  (?:(?:i|we|they|(?:my|our) \\w+) )?(?:really |just )?(?:wants?|needs?|would like|would love),
  (?:id|wed) (?:like|love), i wish (?:there was|there were|i had|we had), (?:we|i) could use,
  (?:it would|itd) be \\w+ to have, (?:i have |ive got |i had )?(?:an )?idea for, what if (?:there was|we had),
  imagine, (?:ich|wir) (?:brauchen?|mochten?|will|wollen), je (?:veux|voudrais), jaimerais, jai besoin (?:de|dune?),
  il (?:me|nous) faut, necesito, necesitamos, quiero, queremos, what (?:i|we) (?:want|need) is,
  (?:im|i am|were) after
`);

export const CHORE_VERB = anyOf(`
  hire, talk to, ask, tell, buy, schedule, save, clear, reset, ping, fix, run, rerun, commit, push, merge, rebase,
  revert, rename, delete, remove, restart, install, uninstall, deploy, bump, update, upgrade, translate, format,
  reformat, lint, debug, refactor, undo, cancel, stop, open, close, print, send, email, call, remind, play, sing,
  move, copy, proofread, rephrase, clean up, retry, show, book, order, turn (?:on|off), git, npm, sudo, cd, ls, rm,
  korrigiere, ubersetze, corrige, traduis, traduce, correct, change, edit, tidy, disregard, ignore, reword
`);
