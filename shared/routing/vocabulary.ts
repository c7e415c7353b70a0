/**
 * The word lists, in English, then German, French and Spanish. Entries are separated by commas, and are spelt as
 * `clauses.ts` leaves a text: in lower case, with no accents, apostrophes or hyphens. Each is a regular expression.
 */
function anyOf(list: string): string {
  const entries = list.split(',').map((entry) => entry.trim());
  // Longest first, so that "can you" is tried before "can".
  entries.sort((a, b) => b.length - a.length);
  return `(?:${entries.join('|')})`;
}

export const LEAD_IN = anyOf(`please, pls, plz, kindly, hi, hey, hello, yo, ok, okay, well, um, hmm, just, now, also,
  first, next, finally, actually, maybe, quickly, briefly, only, instead, afterwards, after that, based on that,
  go ahead, thanks, sorry, quick (?:one|question), (?:can|could|would|will) (?:you|u|we|someone), would you mind,
  are you able to, lets, let us, help (?:me|us)(?: to)?, help, time to, i was wondering if you could, do you think you could,
  (?:(?:i|we) )?(?:really |just )?(?:want|need|would like|would love|have)(?: you)? to, (?:i|we) wanna, wanna,
  (?:id|wed) (?:like|love)(?: you)? to, (?:i|we) need help(?: to| with)?, we should,
  (?:(?:im|i am|were|we are) )?(?:trying|looking|hoping|planning|going) to, thinking (?:of|about),
  bitte, hallo, (?:kannst|konntest) du(?: mir)?, (?:konnen|konnten) sie, zuerst, danach,
  bonjour, salut, (?:peux|pourrais) tu, (?:pouvez|pourriez) vous, stp, svp, dabord,
  hola, por favor, puedes, podrias, primero, ayudame a`);

/** These ask for research wherever they stand, whereas a product may itself "compare" or "summarise". */
export const RESEARCH_VERB = anyOf(`research, investigate, look into, find out, dig into, read up, fact check,
  do (?:some |a bit of |the |a )?(?:\\w+ )?(?:research|digging), deep dive, recherchiere?n?, untersuchen?,
  finde heraus, recherche[rz]?, (?:fais|faire|faites) (?:une|des) recherches?, renseigne toi, investigar?, averiguar?`);

export const INQUIRY_VERB = anyOf(`compare, analy[sz]e, evaluate, assess, explore, examine, study, survey, explain,
  summari[sz]e, benchmark, understand, learn, know, look up, look at, look for, search for, dig up, find, identify,
  gather, figure out, tell me (?:about|more about|how|why|what|whether|if|which|who), teach me, walk me through,
  check (?:if|whether|what|how), verify (?:that|whether), recommend, (?:im |i am )?(?:curious|wondering), i wonder,
  vergleichen?, analysieren?, erklaren?, compare[rz], analyse[rz], explique[rz]?, etudie[rz]?, cherche,
  comparar?, analizar?, explica(?:r|me)?, buscar?`);

/** These ask for a spec with nearly any object. */
export const BUILD_VERB = anyOf(`build, rebuild, design, redesign, develop, implement, architect, prototype, automate,
  spec out, spec, specify, scope out, scaffold, code up, code, bauen?, entwickle, entwickeln, entwirf, entwerfen,
  programmieren?, implementieren?, construis, construire, developpe[rz]?, concois, concevoir, disenar?, desarrollar?,
  construye, construir, implementar?`);

/** These say nothing until their object is known: "write a spec", "write a report", "write a poem". */
export const MAKE_VERB = anyOf(`make, create, write up, write, rewrite, draft, plan out, plan, put together, set up,
  generate, produce, prepare, give, get, add, outline, sketch out, sketch, define, launch, integrate, compile, do,
  whip up, come up with, erstellen?, schreibe?, planen?, mache?, cree[rz]?, fais, ecris, redige[rz]?, planifie[rz]?,
  crear?, haz(?:me)?, hacer, escribe, planificar?`);

export const WISH = anyOf(`(?:(?:i|we|they|(?:my|our) \\w+) )?(?:really |just )?(?:wants?|needs?|would like|would love),
  (?:id|wed) (?:like|love), i wish (?:there was|there were|i had|we had), (?:we|i) could use,
  (?:it would|itd) be \\w+ to have, (?:i have |ive got |i had )?(?:an )?idea for, what if (?:there was|we had), imagine,
  (?:ich|wir) (?:brauchen?|mochten?|will|wollen), je (?:veux|voudrais), jaimerais, jai besoin (?:de|dune?),
  il (?:me|nous) faut, necesito, necesitamos, quiero, queremos`);

export const CHORE_VERB = anyOf(`fix, run, rerun, commit, push, merge, rebase, revert, rename, delete, remove, restart,
  install, uninstall, deploy, bump, update, upgrade, translate, format, reformat, lint, debug, refactor, undo, cancel,
  stop, open, close, print, send, email, call, remind, play, sing, move, copy, proofread, rephrase, clean up, retry,
  show, book, order, turn (?:on|off), git, npm, sudo, cd, ls, rm, korrigiere, ubersetze, corrige, traduis, traduce`);

/** Singular only: "a budgeting app" is an idea, but "budgeting apps" is a topic. */
export const PRODUCT = anyOf(`app, application, webapp, website, site, tool, bot, chatbot, dashboard, platform, portal,
  api, cli, extension, plugin, addon, tracker, manager, marketplace, software, saas, mvp, backend, frontend, widget,
  script, feature, generator, calculator, scheduler, planner, editor, viewer, scraper, crawler, converter, clone, crm,
  assistant, microservice, ui, sdk, timer, organi[sz]er, finder, builder, checker, parser, anwendung, webseite,
  programm, plattform, appli, outil, logiciel, plateforme, aplicacion, herramienta, plataforma, sitio`);

/** Software when someone asks for one, but often not in a bare phrase: "the metric system". */
export const LOOSE_PRODUCT = anyOf(`system, service, program, game, page, pipeline, engine, integration, database,
  interface, library, server, agent, workflow, module, endpoint, form, board, shop, store, checkout, login, mode,
  component, schema, blog, panel, flow, wiki, monitor, utility, prototype, systeme, sistema, jeu, juego, spiel, pagina`);

export const SPEC_DOCUMENT = anyOf(`specs?, specification, prd, requirements, architecture, user stories, backlog,
  acceptance criteria, design doc(?:ument)?, (?:technical|system) design, implementation plan, task breakdown, tasks,
  anforderungen, lastenheft, cahier, requisitos, especificacion`);

export const REPORT = anyOf(`report, overview, summary, comparison, analysis, review, briefing, brief, rundown, primer,
  research, sources, studies, papers, evidence, data, numbers, statistics, stats, info, information, facts, deep dive,
  bericht, uberblick, vergleich, rapport, etude, synthese, informe, resumen, analisis`);

export const NOT_SOFTWARE = anyOf(`logo, poster, flyer, house, shed, deck, garden, kitchen, wedding, trip, holiday,
  vacation, party, week, day, habit, muscle, team, career, strategy, brand, tattoo, shirt, table, wall, pc, project,
  branch, image, case, budget, routine, curriculum, campaign, plan`);

export const PASTIME = anyOf(`poem, joke, song, story, haiku, limerick, coffee, tea, sandwich, email, letter, tweet,
  comment, tests?, commit message, break, nap`);

export const TOPIC_CUE = anyOf(`vs, versus, best, top \\d+, most, cheapest, alternatives?, pros and cons, history of,
  state of, future of, effects?, impacts?, trends?, market, regulations?, laws?, prices?, pricing, costs?, benefits,
  risks, causes, differences?, outlook, landscape, adoption, effectiveness, safety, policy, latest, patterns,
  practices, options, competitors, 20\\d\\d`);

export const QUESTION_WORD =
  anyOf(`whats?, why, hows?, which, whos?, when, wheres?, whether, (?:in|to|at) (?:what|which),
  wie, warum, wieso, welche[mnrs]?, wer, wann, wo, was (?:ist|sind|kostet), gibt es, lohnt sich, pourquoi, comment,
  quel(?:le)?s?, combien, quest ce, est ce, qui, que, cual(?:es)?, como, por que, cuant[oa]s?, donde, quien, cuando`);

export const AUXILIARY = anyOf(`is, are, was, were, does, do, did, has, have, can, could, should, will, would, isnt,
  arent, doesnt, any, ist, sind, kann`);

export const DETERMINER = anyOf(`an?, the, my, our, this, that, these, those, some, it, them, me, us, one, something,
  all, your, ein(?:e[nm]?)?, mir, uns, die, den, das, une?, le, la, les, moi, una, el`);

/** The words that end a noun phrase, so that the word before them is its head. */
export const LINK =
  anyOf(`for, that, which, where, to, with, without, of, on, in, about, from, by, at, into, like, using,
  so, who, around, between, showing, based, fur, mit, zum?, zur, uber, pour, de, des, qui, avec, sur, para, que, con, sobre`);

export const PERSONAL = anyOf(
  `i, im, ive, id, ill, me, my, we, weve, our, you, youre, your, u, it, its, this, that, thats`,
);

export const VAGUE = anyOf(`stuff, things?, something, anything, whatever, maybe, idea, idk, dunno, same, again, later,
  broken, failing, crashing, slow, not, here, yesterday, tomorrow, asap, is, are, was, with, lorem`);

export const WORKSPACE = anyOf(`tests?, builds?, code, file, function, branch, error, bug, typo, repo, commit, line, pr,
  run, job, report, diff, logs?`);

/** A clause made only of these words is small talk. */
export const CHAT_WORD =
  anyOf(`hi+, he+y+, hello+, hiya, howdy, yo, sup, there, good, morning, afternoon, evening, night,
  thanks?, thx, ty, cheers, you, youre, your, u, so, much, very, really, a, lot, the, for, that, thats, this, it, its,
  was, is, are, am, i, im, ill, me, my, we, to, all, ok, okay, cool, great, nice, awesome, perfect, amazing, brilliant,
  excellent, wow, fine, lol, (?:ha)+h?, hm+, oh, ah, oops, yes, yeah, yep, no, nope, nah, sure, right, alright, please,
  sorry, bye, goodbye, see, ya, later, soon, tomorrow, today, now, never, mind, nevermind, nvm, sounds, looks, got,
  makes, sense, job, work, works, worked, did, well, done, help, helpful, appreciated?, love, mate, man, buddy, friend,
  everyone, again, how, hows, what, whats, who, up, going, doing, been, have, day, weekend, weather, isnt, still, can, do,
  just, test, testing, wrong, window, chat, let, think, about, time, name, take, care, worries, problem, best, talk,
  happy, birthday, new, year, hope, meet, wait, hold, on, one, sec, moment, forget, ignore, nothing, exactly, needed,
  many, million, ton, bunch, not, bad, too, back, be, will, anyone, welcome, understood, noted, enough, lovely, hallo,
  danke, schon, vielen, dank, dir, guten, morgen, tag, abend, wie, gehts?, es, tschuss, alles, klar, super, bonjour,
  bonsoir, salut, merci, beaucoup, bien, ca, va, comment, allez, vous, au, revoir, bonne, journee, hola, gracias, muchas,
  que, tal, como, estas?, buen[oa]s, dias, tardes, noches, adios, hasta, luego, vale`);

/** A word one slip away from one of these is read as it. Words with a close real neighbour are left out. */
export const OFTEN_MISTYPED = `research investigate compare analyse analyze evaluate explain summarise summarize design
  build create develop implement prototype architecture requirements application website dashboard thanks please
  what which write make`.split(/\s+/);

export const NOT_TYPOS = new Set(
  `researcher researched researches compared compares analysed analyzed analyses analyst evaluated investigated
  investigates designs resign built builds guild created creates crate cremate develops implements websites
  applications dashboards prototypes requirement thank tanks pleased compere explains evaluates summarises
  summarizes analyzes architectures`.split(/\s+/),
);

/** Verbs whose "-ing" form is read as the verb. */
export const INFLECTED = `research investigate compare analyse analyze evaluate assess explore examine explain summarise
  summarize look dig find build design develop implement prototype automate make create write plan draft`.split(/\s+/);
