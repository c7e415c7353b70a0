const LEAD_IN = new Set(
  `please can could would you i we let s lets want need like to help me us a an the our my some new
  spec specs specify specification idea build create design plan make develop write implement draft architect for of`.split(
    /\s+/,
  ),
);
/** The product's name usually ends where its description begins. */
const DESCRIPTION = new Set(['that', 'which', 'with', 'where', 'so', 'using', 'to', 'and']);
const FILLER = new Set(['a', 'an', 'the', 'our', 'my']);
const MOST_WORDS = 5;

/** A project's name from its idea. The same idea always gives the same name, which is how a repeat is noticed. */
export function slugOf(idea: string): string {
  const opening = idea.trim().split(/\n|[.!?](?=\s)/, 1)[0] ?? '';
  const plain = opening
    .slice(0, 300)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, '')
    .normalize();
  const words = plain.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];

  const fromName = words.slice(
    Math.max(
      words.findIndex((word) => !LEAD_IN.has(word)),
      0,
    ),
  );
  const end = fromName.findIndex((word, index) => index >= 2 && DESCRIPTION.has(word));
  const name = (end < 0 ? fromName : fromName.slice(0, end)).filter(
    (word) => !FILLER.has(word) && !DESCRIPTION.has(word),
  );
  return [...name.slice(0, MOST_WORDS).join('-')].slice(0, 56).join('').replace(/-$/, '') || 'project';
}
