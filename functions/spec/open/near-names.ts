import type { ProjectStore } from '../../../shared/projects/project-store.ts';

const PAGE = 100;
const MOST_NAMES = 5;
const LEAST_LIKENESS = 0.5;

function letterPairs(name: string): Set<string> {
  const letters = [...`-${name}-`];
  return new Set(letters.slice(1).map((letter, index) => `${letters[index]}${letter}`));
}

/** From 0 to 1. Measured against the shorter name, so that a part of a name is near the whole. */
function likeness(left: Set<string>, right: Set<string>): number {
  return left.intersection(right).size / Math.min(left.size, right.size);
}

async function allSlugs(projects: ProjectStore): Promise<string[]> {
  const slugs: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await projects.list(PAGE, cursor);
    slugs.push(...page.projects.map(({ slug }) => slug));
    cursor = page.cursor;
  } while (cursor);
  return slugs;
}

/** The projects that a mistyped or shortened name may have meant, likeliest first. */
export async function nearNames(projects: ProjectStore, name: string): Promise<string[]> {
  const pairs = letterPairs(name);
  return (await allSlugs(projects))
    .map((slug) => ({ slug, score: likeness(pairs, letterPairs(slug)) }))
    .filter(({ score }) => score >= LEAST_LIKENESS)
    .toSorted((left, right) => right.score - left.score)
    .slice(0, MOST_NAMES)
    .map(({ slug }) => slug);
}
