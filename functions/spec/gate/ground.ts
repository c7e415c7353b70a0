import { z } from 'zod';
import { anyCase, type GateFinding, OWNED, type Spec, type SpecRole } from '../../../shared/contracts/spec.ts';
import { renderFiles } from '../../../shared/spec/render/files.ts';
import { oneLine, shorten } from '../../../shared/text.ts';
import { rolesUpTo } from '../records.ts';
import { ownPart } from '../write/context.ts';
import { historyIds } from '../write/items.ts';
import { ownIds } from '../write/patch.ts';
import { idsIn, resolveTarget } from './targets.ts';

const ROLE_OF_DOCUMENT = { requirements: 'analyst', architecture: 'architect', tasks: 'planner' } as const;
const ELLIPSIS = /…|\.(?: ?\.){2,}/;

/** A finding as the judge writes it. */
export const Written = z.object({
  document: anyCase(['requirements', 'architecture', 'tasks']),
  targets: z.array(z.string()),
  quote: z.string(),
  missing: z.string(),
  contradicts: z.string(),
  fix: z.string(),
});
type Written = z.infer<typeof Written>;

function wordsOnly(text: string): string {
  return text.toLowerCase().replace(/&\w+;|&#\d+;|[^\p{L}\p{N}]+/gu, '');
}

/** A judge shortens a long quote with an ellipsis, so each fragment is looked for by itself. */
function holds(texts: unknown[], quote: string): boolean {
  const words = wordsOnly(texts.flat().join(''));
  const fragments = quote.split(ELLIPSIS).map(wordsOnly).filter(Boolean);
  return fragments.length > 0 && fragments.every((fragment) => words.includes(fragment));
}

function ownedBy(role: SpecRole, names: string[], spec: Spec): string[] {
  const owned = new Set([...ownIds(role, spec), ...OWNED[role].collections]);
  return names.filter((name) => owned.has(name));
}

/** The constraints, requirements and decisions in force that the judge says are contradicted. */
function contradicted(written: Written, spec: Spec): string[] {
  const binding = new Set([...spec.notes, ...spec.requirements, ...spec.adrs].map(({ id }) => id));
  return [...new Set(idsIn(written.contradicts)).intersection(binding.difference(historyIds(spec)))];
}

/** Where the fault lies. The quote is better evidence than the targets, which choose among its holders. */
function subjectsOf(holders: string[], targets: string[]): string[] {
  if (holders.length === 0) return targets;
  const targeted = holders.filter((id) => targets.includes(id));
  return targeted.length > 0 ? targeted : holders;
}

/** Keeps a finding that quotes the documents, names what they lack or names a part of them, and files it there. */
export function grounded(written: Written, role: SpecRole, spec: Spec): GateFinding[] {
  const reviewed = rolesUpTo(role);
  const candidates = [ROLE_OF_DOCUMENT[written.document], role, ...reviewed].filter((one) => reviewed.includes(one));
  const targets = written.targets.flatMap((target) => resolveTarget(target, spec));
  const quoted = candidates.find((one) => holds(Object.values(renderFiles(spec, [one])), written.quote));
  const targeted = candidates.find((one) => ownedBy(one, targets, spec).length > 0);
  const owner = quoted ?? (written.missing.trim() ? candidates[0] : targeted);
  if (!owner) return [];

  const items = Object.values(ownPart(owner, spec)).flat();
  const holders = items.filter((item) => quoted && holds(Object.values(item), written.quote)).map(({ id }) => id);
  const scope = [...new Set([...targets, ...(holders.length === 1 ? holders : [])])];
  const subjects = subjectsOf(holders, ownedBy(owner, targets, spec));

  // No revision can change history, so a fault there would fail this gate in every later version.
  const isHistory = subjects.length > 0 && historyIds(spec).isSupersetOf(new Set(subjects));
  const against = contradicted(written, spec);
  const isContradiction = against.length > 0 && (quoted !== undefined || subjects.length > 0);
  const parts = [
    scope.length > 0 && `${scope.join(', ')}:`,
    isContradiction && `contradicts ${against.join(', ')}.`,
    written.missing && `Missing: ${written.missing.replace(/\.?$/, '.')}`,
    written.fix,
    isHistory && 'This is history and cannot change, so any rework needs a new item.',
  ];
  const problem = shorten(oneLine(parts.filter(Boolean).join(' ')), 800);
  const quote = quoted && shorten(oneLine(written.quote), 400);
  return [{ role: owner, scope, problem, quote, blocking: isContradiction && !isHistory }];
}
