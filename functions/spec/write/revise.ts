import { all } from '../../../shared/concurrency.ts';
import type { GateFinding, Spec, SpecRole } from '../../../shared/contracts/spec.ts';
import { paragraphs, tagged } from '../../../shared/model/prompt-parts.ts';
import { REFINEMENT_TASK, revisionTask } from '../prompts/roles.ts';
import type { Assignment } from '../records.ts';
import type { Ask } from './ask-role.ts';
import { contextFor, ownPart } from './context.ts';
import { applyPatch, editableIds, keepDecisionHistory, type Patch, patchSchema } from './patch.ts';

type Group = { findings: GateFinding[]; editable: Set<string> };

/** Each call carries the whole document, so many small ones would cost more than they save. */
const MOST_CALLS = 6;

/** Findings that touch the same item go to one call. The groups are independent, so they are answered side by side. */
function groupFindings(findings: GateFinding[], role: SpecRole, spec: Spec): Group[] {
  const collections = new Map(Object.entries(ownPart(role, spec)));
  const editable = new Set(editableIds(role, spec));
  const join = (left: Group, right: Group): Group => ({
    findings: [...left.findings, ...right.findings],
    editable: left.editable.union(right.editable),
  });

  let groups: Group[] = [];
  for (const finding of findings) {
    const named = finding.scope.flatMap((name) => collections.get(name)?.map(({ id }) => id) ?? name);
    const group = { findings: [finding], editable: new Set(named).intersection(editable) };
    // Two calls that may only add could each add the same missing thing.
    const overlaps = (other: Group): boolean =>
      !other.editable.isDisjointFrom(group.editable) || other.editable.size + group.editable.size === 0;
    groups = [...groups.filter((other) => !overlaps(other)), [...groups.filter(overlaps), group].reduce(join)];
  }
  return [...Map.groupBy(groups, (_, index) => index % MOST_CALLS).values()].map((share) => share.reduce(join));
}

function describeFindings(findings: GateFinding[]): string | false {
  const items = findings.map(
    ({ problem, quote }, index) => `${index + 1}. ${problem}${quote ? ` The text: "${quote}"` : ''}`,
  );
  return findings.length > 0 && tagged('findings', items.join('\n'));
}

function askForPatch(
  ask: Ask,
  role: SpecRole,
  assignment: Assignment,
  spec: Spec,
  findings: GateFinding[],
  task: string,
): Promise<Patch> {
  const retired = spec.retired.length > 0 && `These IDs are retired: ${spec.retired.join(', ')}`;
  const document = tagged('your_document', JSON.stringify(ownPart(role, spec)));
  const user = paragraphs(contextFor(role, assignment, spec), document, retired, describeFindings(findings), task);
  return ask(task === REFINEMENT_TASK ? 'Refine' : 'Revise', user, patchSchema(role), 12_000);
}

/** Answers a gate's findings, changing only what they name. */
export async function revise(
  ask: Ask,
  role: SpecRole,
  assignment: Assignment,
  spec: Spec,
  findings: GateFinding[],
  round: number,
): Promise<Spec> {
  const answering = groupFindings(findings, role, spec).map(async (group) => {
    const editable = [...group.editable];
    return {
      editable,
      patch: await askForPatch(ask, role, assignment, spec, group.findings, revisionTask(round, editable)),
    };
  });
  const revised = (await all(answering)).reduce(
    (current, { patch, editable }) => applyPatch(current, spec, patch, editable),
    spec,
  );
  return keepDecisionHistory(revised, assignment.start);
}

/** Brings a role's part of a published spec in line with the requested change. */
export async function refine(ask: Ask, role: SpecRole, assignment: Assignment, spec: Spec): Promise<Spec> {
  const open = assignment.openFindings.filter((finding) => finding.role === role);
  const patch = await askForPatch(ask, role, assignment, spec, open, REFINEMENT_TASK);
  return keepDecisionHistory(applyPatch(spec, spec, patch, editableIds(role, spec)), assignment.start);
}
