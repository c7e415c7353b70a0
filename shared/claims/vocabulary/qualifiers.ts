import { Lexicon } from '../lexicon.ts';

/** Where the true value lies, seen from the figure that is written. */
export type Hedge = 'near' | 'above' | 'below' | 'either';

export const LEADING_HEDGES = new Lexicon<Hedge>([
  ['~, ≈, about, around, roughly, approximately, approx., some, circa, ca., c., close to, near, estimated', 'near'],
  ['rund, etwa, ungefähr, zirka, environ, autour de, quelque, unos, unas, alrededor de, alrededor del', 'near'],
  [
    'aproximadamente, cerca de, cerca del, en torno a, en torno al, 约, 大约, 约为, 约有, 约占, 约合, 約, およそ',
    'near',
  ],
  ['ほぼ, 약, около, نحو, بنحو, حوالي, بحوالي, حوالى, قرابة, يقارب, يقرب من', 'near'],
  ['>, ≥, over, above, more than, greater than, at least, upwards of, in excess of, north of', 'above'],
  ['exceed, exceeds, exceeded, exceeding, topped, tops, surpassed, passed, longer than, higher than', 'above'],
  ["über, mehr als, mindestens, gut, plus de, plus d', au moins, dépasse, dépassé", 'above'],
  ['más de, más del, al menos', 'above'],
  ['超过, 超, 逾, 至少, более, أكثر من, بأكثر من, يزيد على, يزيد عن, تجاوز, تجاوزت', 'above'],
  ['<, ≤, nearly, almost, under, below, less than, fewer than, lower than, short of, shy of, approaching', 'below'],
  ['no more than, not more than, at most, knapp, fast, beinahe, nahezu, unter, weniger als', 'below'],
  ["presque, près de, près d', moins de, moins d', casi, menos de, menos del, 近, 将近, 接近, 不到, 不足", 'below'],
  ['approaches, approached, approche les, approchent les, frôle les, frôlent les, roza los, rozan los', 'below'],
  ['just short of, inferior a, inferior al, inférieur à, inférieure à, por debajo de, por debajo del, 低于', 'below'],
  ['not quite, nearing, neared, nears, roza, rozó, ما يقل عن', 'below'],
  ['beyond, past, top, topping, surpass, surpasses, surpassing, larger than, bigger than, better than', 'above'],
  ['supera, superan, superó, superaron, superior a, superior al, por encima de, por encima del, rebasó', 'above'],
  [
    'dépassent, dépassant, supérieur à, supérieure à, übersteigt, überstieg, 突破, 高于, 超过了, يتجاوز, تتجاوز',
    'above',
  ],
  ['approx, on the order of, in the region of, ronda, rondan, rondó', 'near'],
  ['avoisine, avoisinent, 大致, 大概, おおむね, ما يناهز', 'near'],
  [
    'approach, approche, approchent, frôle, frôlent, frôlé, rozan, se acerca, se acercan, nähert sich, 逼近, 未满',
    'below',
  ],
  ['within, inside, beneath, close on, all but, virtually, prácticamente, quasiment, دون', 'below'],
  ['crossed, crosses, cross, breached, broke, cleared, eclipsed, outstripped, passes, passing, pass, barely', 'above'],
  [
    'upward of, no less than, no fewer than, not less than, older than, faster than, heavier than, taller than',
    'above',
  ],
  ['franchi, franchit, au-delà de, au-dessus de, excède, sobrepasa, sobrepasó, überschritt, übertraf', 'above'],
  ['超出, 超過, 不低于, 不少于, فوق, يفوق, تفوق, تخطى, تخطت, تزيد على, تزيد عن', 'above'],
  [
    "cercano a, cercano al, cercana a, cercana al, proche de, de l'ordre de, um die, annähernd, 约莫, تقارب, زهاء",
    'near',
  ],
  ['nearer, closer to, something like, broadly, round about, ca, est., in the order of', 'near'],
  ['почти, менее, أقل من', 'below'],
]);

export const TRAILING_HEDGES = new Lexicon<Hedge>([
  [
    '-odd, or thereabouts, 上下, くらい, ぐらい, or so, environ, aproximadamente, 左右, 前後, 程度, ほど, تقريبا',
    'near',
  ],
  ['+, -plus, or more, 以上, 多, 余, 超, 強, を超え, を上回, を突破, を越, 余り, and above, and over', 'above'],
  ['or less, or fewer, 以下, 近く, に近, に迫, を下回, を割, を切, 足らず, 弱, 未満', 'below'],
]);

/** What may stand between a number and its unit: "30 calendar days", "40 Egyptian pounds". */
export const UNIT_ADJECTIVE = new RegExp(
  '(?:business|working|calendar|consecutive|straight|successive|full|more|additional|further|extra|clear|trading|' +
    'school|metric|weitere|weiteren|[A-Z][a-z]+(?:ian|ish|ese|can)) |个?(?:工作|自然|営業)',
  'y',
);

/** Punctuation or a function word. After a number, it shows that no noun or unit belongs to the number. */
export const AFTER_BARE_NUMBER = new RegExp(
  String.raw`\s*(?:$|[-.,;:)\]、。])|\s(?:to|and|or|in|for|at|on|by|from|among|was|were|vs|a year|last|` +
    String.raw`im|für|auf|und|bis|en|pour|vers|dans|et|à|para|y|a)\s`,
  'y',
);

/** What stands between the ends of a range. */
export const RANGE_LINK = /^ ?(?:-|--|—|~|to|-to-|through|bis|auf|à|a|al|至|到|から|إلى) ?$/;

/** What stands between figures that may share the last one's unit, as in "3, 5 or 7 days". */
export const LIST_LINK = /^-?,? ?(?:and|or|und|oder|et|ou|y|o|和|或|と|و|、|\/|x|×|±|vs\.?|versus)? ?$/;
