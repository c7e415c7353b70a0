import { anyOf } from './any-of.ts';

/** Singular only: "a budgeting app" is an idea, but "budgeting apps" is a topic. */
export const PRODUCT = anyOf(`
  app, application, webapp, website, site, tool, bot, chatbot, dashboard, platform, portal, api, cli, extension,
  plugin, addon, tracker, manager, marketplace, software, saas, mvp, backend, frontend, widget, script, feature,
  generator, calculator, scheduler, planner, editor, viewer, scraper, crawler, converter, clone, crm, assistant,
  microservice, ui, sdk, timer, organi[sz]er, finder, builder, checker, parser, anwendung, webseite, programm,
  plattform, appli, outil, logiciel, plateforme, aplicacion, herramienta, plataforma, sitio, pagina web, site web,
  reader, player, recorder, whiteboard, controller
`);

/** Software when someone asks for one, but often not in a bare phrase: "the metric system". */
export const LOOSE_PRODUCT = anyOf(`
  system, service, program, game, page, pipeline, engine, integration, database, interface, library, server, agent,
  workflow, module, endpoint, form, board, shop, store, checkout, login, mode, component, schema, blog, panel, flow,
  wiki, monitor, utility, prototype, systeme, sistema, jeu, juego, spiel, pagina, screen, kiosk, repository,
  calendar, queue
`);

export const SPEC_DOCUMENT = anyOf(`
  requirements? analysis, (?:requirements|architecture) doc(?:ument)?, data model, use cases, rfc, adr,
  implementation, specs?, specifications?, prd, requirements, architecture, user stories, backlog,
  acceptance criteria, design doc(?:ument)?, (?:technical|system) design, implementation plan, task breakdown,
  tasks, anforderungen, lastenheft, cahier, requisitos, especificacion
`);

/** Parts of a spec, but only when they are for a piece of software: "a roadmap for our app". */
export const PLANNING_NOUN = anyOf(`
  roadmap, plan, design, schema, scope, scope definition, features, capabilities, functionality, scenarios,
  test cases, infrastructure, framework, proposal, needs assessment, decision record, mvp, minimum viable product,
  map out, set up
`);

/** An "and" or "so" inside one of these does not start a clause. */
export const FIXED_PHRASE = anyOf(`
  pros and cons, research and development, r and d, drag and drop, q and a, supply and demand,
  (?:thanks|you) so \\w+, \\w+ so far, \\w+ but for, \\w+ so (?:many|much|few)
`);

export const REPORT = anyOf(`
  trends, report, overview, summary, comparison, analysis, review, briefing, brief, rundown, primer, research,
  sources, studies, papers, evidence, data, numbers, statistics, stats, info, information, facts, deep dive,
  bericht, uberblick, vergleich, rapport, etude, synthese, informe, resumen, analisis, history, lowdown, background,
  arguments
`);

export const NOT_SOFTWARE = anyOf(`
  logo, poster, flyer, house, shed, deck, garden, kitchen, wedding, trip, holiday, vacation, party, week, day,
  habit, muscle, team, career, strategy, brand, tattoo, shirt, table, wall, pc, project, branch, image, case,
  budget, routine, curriculum, campaign, plan, policy, syllabus, pitch, methodology
`);

export const PASTIME = anyOf(`
  poem, joke, song, story, haiku, limerick, coffee, tea, sandwich, email, letter, tweet, comment, tests?,
  commit message, break, nap
`);

export const TOPIC_CUE = anyOf(`
  versus, best, top \\d+, most, cheapest, alternatives?, pros and cons, history of, state of, future of, effects?,
  impacts?, trends?, market, regulations?, laws?, prices?, pricing, costs?, benefits, risks, causes, differences?,
  outlook, landscape, adoption, effectiveness, safety, policy, latest, patterns, practices, options, competitors,
  20\\d\\d, vs(?! code), geschichte, auswirkungen, kosten, histoire, effets, historia, efectos, safest, rules,
  guidelines, techniques
`);
