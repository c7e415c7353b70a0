import { type GateFinding, OWNED, type Spec } from '../../../shared/contracts/spec.ts';
import { grounded, Written } from '../gate/ground.ts';

/** The quote is looked for just as it was when the judge gave it. */
function isStillQuoted({ role, quote = '' }: GateFinding, spec: Spec): boolean {
  const blank = { targets: [], missing: '', contradicts: '', fix: '' };
  const written = Written.parse({ ...blank, document: OWNED[role].document, quote });
  return grounded(written, role, spec).some((finding) => finding.role === role);
}

/** The earlier version's open findings whose text a refinement left standing. A new judge may well overlook them. */
export function carriedForward(open: GateFinding[], spec: Spec): GateFinding[] {
  return open.filter((finding) => isStillQuoted(finding, spec));
}
