import { Lexicon } from '../lexicon.ts';

/** Where the true value lies, seen from the figure that is written. */
export type Hedge = 'near' | 'above' | 'below';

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
  ["über, mehr als, mindestens, gut, plus de, plus d', au moins, dépasse, dépassé, más de, más del, al menos", 'above'],
  ['超过, 超, 逾, 至少, более, أكثر من, بأكثر من, يزيد على, يزيد عن, تجاوز, تجاوزت', 'above'],
  ['<, ≤, nearly, almost, under, below, less than, fewer than, lower than, short of, shy of, approaching', 'below'],
  ['no more than, not more than, at most, knapp, fast, beinahe, nahezu, unter, weniger als', 'below'],
  ["presque, près de, près d', moins de, moins d', casi, menos de, menos del, 近, 将近, 接近, 不到, 不足", 'below'],
  ['approaches, approached, approche les, approchent les, frôle les, frôlent les, roza los, rozan los', 'below'],
  ['почти, менее, أقل من', 'below'],
]);

export const TRAILING_HEDGES = new Lexicon<Hedge>([
  ['or so, environ, aproximadamente, 左右, 前後, 程度, ほど, تقريبا', 'near'],
  ['+, -plus, or more, 以上, 多, 余, 超, 強, を超え, 余り', 'above'],
  ['or less, or fewer, 以下, 近く, 弱, 未満', 'below'],
]);

/** Words that say in prose what a minus sign says. */
export const DECLINES = new Lexicon<true>([
  ['fell, fall, falls, fallen, falling, drop, drops, dropped, decline, declines, declined, declining, down', true],
  ['decrease, decreased, decreases, shrank, shrunk, shrink, contracted, contraction, slipped, slid, dipped', true],
  ['loss, losses, lost, deficit, cut, cuts, reduced, reduction, lower, lowered, less, below, negative, minus', true],
  ['sank, sanken, fiel, fielen, rückgang, verlust, gesunken, zurück, schrumpfte, weniger', true],
  ['baisse, baissé, recul, reculé, chute, chuté, diminué, perte, cayó, cayeron, caída, bajó, pérdida', true],
  ['descenso, contrajo, bajo cero, 降, 跌, 减, 減, 亏损, 下落, 低下, 赤字, 零下, انخفض, انخفضت, تراجع, تراجعت', true],
]);

/** What stands between the ends of a range. */
export const RANGE_LINK = /^ ?(?:-|--|—|~|to|-to-|through|bis|auf|à|a|al|至|到|から|إلى) ?$/;

/** What stands between figures that may share the last one's unit, as in "3, 5 or 7 days". */
export const LIST_LINK = /^-?,? ?(?:and|or|und|oder|et|ou|y|o|和|或|と|و|、|\/|x|×|±|vs\.?|versus)? ?$/;
