import { z } from 'zod';
import {
  anyCase,
  type GateFinding,
  normaliseId,
  PASS_MARK,
  Scores,
  type Spec,
  type SpecRole,
} from '../../../shared/contracts/spec.ts';
import { askForJson } from '../../../shared/model/claude.ts';
import { paragraphs, tagged } from '../../../shared/model/prompt-parts.ts';
import { renderFiles } from '../../../shared/spec/render/files.ts';
import { oneLine, shorten } from '../../../shared/text.ts';
import { judgeSystem } from '../prompts/rubrics.ts';
import { type Assignment, rolesUpTo, type SpecAgent } from '../records.ts';
import { contextFor, ownPart } from '../write/context.ts';

const ROLE_OF_DOCUMENT = { requirements: 'analyst', architecture: 'architect', tasks: 'planner' } as const;
const MOST_FINDINGS = 12;

const Written = z.object({
  document: anyCase(['requirements', 'architecture', 'tasks']),
  targets: z.array(z.string()),
  quote: z.string(),
  missing: z.string(),
  contradicts: z.string(),
  fix: z.string(),
});

/** There is no field for a total or a verdict: those are not the judge's to give. */
const Reply = z.object({ findings: z.array(Written), scores: Scores });

export function totalOf(scores: z.infer<typeof Scores>): number {
  return Object.values(scores).reduce((sum, points) => sum + points);
}

function wordsOnly(text: string): string {
  return text.toLowerCase().replace(/&\w+;|&#\d+;|[^\p{L}\p{N}]+/gu, '');
}

/** Keeps a finding that quotes the documents or names what they lack, and files it against the right one. */
function grounded(written: z.infer<typeof Written>, role: SpecRole, spec: Spec): GateFinding[] {
  const claimed = ROLE_OF_DOCUMENT[written.document];
  const candidates = [...new Set([claimed, role, ...rolesUpTo(role)])].filter((candidate) =>
    rolesUpTo(role).includes(candidate),
  );
  const quote = wordsOnly(written.quote);
  const quoted = candidates.find(
    (candidate) => quote !== '' && wordsOnly(Object.values(renderFiles(spec, [candidate])).join('')).includes(quote),
  );
  const owner = quoted ?? (written.missing.trim() ? candidates[0] : undefined);
  if (!owner) return [];

  const items = Object.values(ownPart(owner, spec)).flat();
  const holdsQuote = items
    .filter((item) => quoted && wordsOnly(Object.values(item).flat().join('')).includes(quote))
    .map(({ id }) => id);
  const targets = written.targets.map((target) =>
    /\d/.test(target) ? normaliseId(target) : target.trim().toLowerCase(),
  );
  const scope = [...new Set([...targets, ...(holdsQuote.length === 1 ? holdsQuote : [])])];

  const against = normaliseId(written.contradicts);
  const blocking =
    quoted !== undefined && [...spec.notes, ...spec.requirements, ...spec.adrs].some(({ id }) => id === against);
  const parts = [
    scope.length > 0 && `${scope.join(', ')}:`,
    blocking && `contradicts ${against}.`,
    written.missing && `Missing: ${written.missing.replace(/\.?$/, '.')}`,
    written.fix,
  ];
  const problem = shorten(oneLine(parts.filter(Boolean).join(' ')), 800);
  return [{ role: owner, scope, problem, quote: quoted && shorten(oneLine(written.quote), 400), blocking }];
}

/** A fresh call that sees the documents and the rubric, and nothing of the author's reasoning or earlier scores. */
export async function judge(
  agent: SpecAgent,
  role: SpecRole,
  assignment: Assignment,
  spec: Spec,
): Promise<{ scores: z.infer<typeof Scores>; findings: GateFinding[] }> {
  const documents = Object.entries(renderFiles(spec, [role])).filter(([path]) => path !== 'traceability.md');
  const user = paragraphs(
    contextFor(role, assignment, spec),
    ...documents.map(([path, text]) => tagged('under_review', text, { path })),
  );
  const findingsOf = ({ findings }: z.infer<typeof Reply>): GateFinding[] =>
    findings.slice(0, MOST_FINDINGS).flatMap((written) => grounded(written, role, spec));

  // A miss with nothing to act on would spend the author's attempts for nothing.
  const Actionable = Reply.refine(
    (reply) => totalOf(reply.scores) >= PASS_MARK || findingsOf(reply).some((finding) => finding.role === role),
    'the scores fail the document, but no finding quotes it or names what it lacks',
  );
  const reply = await askForJson(
    agent,
    {
      role: 'JUDGE',
      summary: `Judge the ${role}'s work`,
      prompt: { system: judgeSystem(role), user },
      maxTokens: 8_000,
    },
    Actionable,
  );
  return { scores: reply.scores, findings: findingsOf(reply) };
}
