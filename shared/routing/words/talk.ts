import { anyOf } from './any-of.ts';

export const QUESTION_WORD = anyOf(`
  whats?, why, hows?, which, whos?, when, wheres?, whether, (?:in|to|at) (?:what|which), wie, warum, wieso,
  welche[mnrs]?, wer, wann, wo, was (?:ist|sind|kostet), gibt es, lohnt sich, pourquoi, comment, quel(?:le)?s?,
  combien, quest ce, est ce, qui, que, cual(?:es)?, como, por que, cuant[oa]s?, donde, quien, cuando
`);

export const AUXILIARY = anyOf(`
  is, are, was, were, does, do, did, has, have, can, could, should, will, would, isnt, arent, doesnt, any, ist,
  sind, kann
`);

export const DETERMINER = anyOf(`
  an?, the, my, our, this, that, these, those, some, it, them, me, us, one, something, all, your, ein(?:e[nm]?)?,
  mir, uns, die, den, das, une?, le, la, les, moi, una, el
`);

/** The words that end a noun phrase, so that the word before them is its head. */
export const LINK = anyOf(`
  for, that, which, where, to, with, without, of, on, in, about, from, by, at, into, like, using, so, who, around,
  between, showing, fur, mit, zum?, zur, uber, pour, de, des, qui, avec, sur, para, que, con, sobre, w
`);

export const PERSONAL = anyOf(`
  i, im, ive, id, ill, me, my, we, weve, our, you, youre, your, u, it, its, this, that, thats
`);

export const VAGUE = anyOf(`
  nothing, never, no, everyone, (?:mon|tues|wednes|thurs|fri|satur|sun)day, stuff, things?, something, anything,
  whatever, maybe, idea, idk, dunno, same, again, later, broken, failing, crashing, slow, not, here, yesterday,
  tomorrow, asap, is, are, was, with, lorem
`);

export const WORKSPACE = anyOf(`
  tests?, builds?, code, file, function, branch, error, bug, typo, repo, commit, line, pr, run, job, report, diff,
  logs?
`);

/** A clause made only of these words is small talk. */
export const CHAT_WORD = anyOf(`
  know, long, hear, holidays, christmas, with, fun, interesting, congrats, totally, agreed?, indeed, gotcha, kk,
  hi+, he+y+, hello+, hiya, howdy, yo, sup, there, good, morning, afternoon, evening, night, thanks?, thx, ty,
  cheers, you, youre, your, u, so, much, very, really, a, lot, the, for, that, thats, this, it, its, was, is, are,
  am, i, im, ill, me, my, we, to, all, ok, okay, cool, great, nice, awesome, perfect, amazing, brilliant, excellent,
  wow, fine, lol, (?:ha)+h?, hm+, oh, ah, oops, yes, yeah, yep, no, nope, nah, sure, right, alright, please, sorry,
  bye, goodbye, see, ya, later, soon, tomorrow, today, now, never, mind, nevermind, nvm, sounds, looks, got, makes,
  sense, job, work, works, worked, did, well, done, help, helpful, appreciated?, love, mate, man, buddy, friend,
  everyone, again, how, hows, what, whats, who, up, going, doing, been, have, day, weekend, weather, isnt, still,
  can, do, just, test, testing, wrong, window, chat, let, think, about, time, name, take, care, worries, problem,
  best, talk, happy, birthday, new, year, hope, meet, wait, hold, on, one, sec, moment, forget, ignore, nothing,
  exactly, needed, many, million, ton, bunch, not, bad, too, back, be, will, anyone, welcome, understood, noted,
  enough, lovely, hallo, danke, schon, vielen, dank, dir, guten, morgen, tag, abend, wie, gehts?, es, tschuss,
  alles, klar, super, bonjour, bonsoir, salut, merci, beaucoup, bien, ca, va, comment, allez, vous, au, revoir,
  bonne, journee, hola, gracias, muchas, que, tal, como, estas?, buen[oa]s, dias, tardes, noches, adios, hasta,
  luego, vale, hang, minute, second, keep, obliged, things, everything, everybody, folks, guys, team, pleasure,
  kind, worry, thankyou, cya, brb, omg, np, 123, cest, parfait, daccord, oui, non, tres, por, tu, ayuda, perfecto,
  genial, si, muy, ja, nein, gut, gute, nacht, prima, perfekt, bis, bald, k, thing, until, next, big, ugh, youve,
  five, mondays, give, zusammen, soiree, nuit, gotta, go, fair, scratch, catch, phew, sweet, dreams, demain,
  bientot, manana, pronto, yay, yup, ouch, meh, huh, bravo, fantastic, wonderful, neat, legend, way, off, out,
  roger, either, anyway, nighty, cheerio, peace, greetings, apologies, pardon, excuse, in
`);

/** One of these makes a clause of a few words small talk, whatever the others are. */
export const GREETING = anyOf(`
  thanks, thx, cheers, bye, goodbye, hello, hiya, heya, lol, haha, congrats, congratulations, danke, guten, tschuss,
  merci, bonjour, bonsoir, gracias, adios, buen[oa]s
`);

/** How a short clause of small talk opens. */
export const PLEASANTRY = anyOf(`
  thank you, danke, merci, gracias, hope, have an? (?:good|great|nice|lovely), (?:are|were) you,
  (?:how|what|whats|who|where|nice|i) .+(?<! for) you$, (?:how|what)(?:s| is| was) your,
  how (?:are you|have you|do you feel), do you (?:like|have|ever|feel|remember), youre, you,
  that (?:was|is|helps|helped|explains), thats, good (?:morning|night|luck), see you, talk (?:to you|soon|later),
  ill, i will, i (?:love|like|appreciate|agree|see|guess),
  (?:im|i am) (?:just )?(?:bored|tired|fine|good|back|off|saying|done), is it (?:going to )?(?:rain|snow),
  muchas gracias, vielen dank, (?:sorry|oops|whoops) (?:i|my|that|about|for), do you \\w+$,
  (?:good|nice|great|lovely) (?:talk|chat|speak)ing, (?:enjoy|have) your, (?:gotta|got to|have to) (?:go|run|dash),
  happy \\w+$
`);
