import { MOST_HEADINGS_PER_ANGLE } from '../allowances.ts';
import { asLabel, headingKey, isReserved } from './headings.ts';

export type Proposal = { focus: string; headings: string[] };
export type Outline = { focus: string; sections: { heading: string; order: number }[] }[];

/** Drops whatever would make two specialists write the same thing: a repeated heading, then an angle left bare. */
export function withoutOverlap(proposals: Proposal[], standard: string[]): Proposal[] {
  const spellings = new Map(standard.map((heading) => [headingKey(heading), heading]));
  const takenHeadings = new Set(['']);
  const takenFocuses = new Set(['']);

  return proposals.flatMap((proposal) => {
    const focus = asLabel(proposal.focus, 200);
    if (takenFocuses.has(headingKey(focus))) return [];
    const headings: string[] = [];
    for (const heading of proposal.headings.map((written) => asLabel(written))) {
      const key = headingKey(heading);
      if (takenHeadings.has(key) || isReserved(heading) || headings.length === MOST_HEADINGS_PER_ANGLE) continue;
      takenHeadings.add(key);
      headings.push(spellings.get(key) ?? heading);
    }
    if (headings.length === 0) return [];
    takenFocuses.add(headingKey(focus));
    return [{ focus, headings }];
  });
}

/** Brings the number of angles into the depth's range: first with unused standard headings, then by splitting. */
function fitCount(
  proposals: Proposal[],
  standard: string[],
  { fewest, most }: { fewest: number; most: number },
): Proposal[] {
  const angles = proposals.slice(0, most).map((angle) => ({ ...angle, headings: [...angle.headings] }));
  const unused = standard.filter((heading) => !angles.some(({ headings }) => headings.includes(heading)));
  while (angles.length < fewest) {
    const heading = unused.shift() ?? angles.find(({ headings }) => headings.length > 1)?.headings.pop();
    if (!heading) break;
    angles.push({ focus: heading, headings: [heading] });
  }
  return angles;
}

/** Standard headings keep their goal's order. One of the planner's own follows the heading before it in its angle. */
export function outline(proposals: Proposal[], standard: string[], range: { fewest: number; most: number }): Outline {
  return fitCount(proposals, standard, range).map(({ focus, headings }) => {
    const firstStandard = headings.map((heading) => standard.indexOf(heading)).find((index) => index >= 0);
    let anchor = firstStandard ?? standard.length;
    const sections = headings.map((heading) => {
      if (!standard.includes(heading)) return { heading, order: anchor + 0.5 };
      anchor = standard.indexOf(heading);
      return { heading, order: anchor };
    });
    return { focus, sections };
  });
}
