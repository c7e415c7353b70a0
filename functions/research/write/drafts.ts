import { inReadingOrder } from '../../../shared/evidence/passages.ts';
import { blockQuote, escapeMarkup, inline, link } from '../../../shared/report/markdown.ts';
import type { Assignment, Draft, Notes, Statement } from '../records.ts';

export function hasFindings({ statements }: { statements: Statement[] }): boolean {
  return statements.some(({ cites, kind }) => cites.length > 0 && kind !== 'gap');
}

/** A section that no model wrote: its passages, word for word. */
export function quotedDraft(assignment: Assignment): Draft {
  const statements = inReadingOrder(assignment.passages).map(
    ({ id, text }, block): Statement => ({ kind: 'quote', block, text, cites: [id] }),
  );
  return { ...assignment, statements };
}

function readableDraft({ heading, statements, passages }: Draft): string {
  const cited = passages.filter(({ id }) => statements.some(({ cites }) => cites.includes(id)));
  const lines = statements
    .filter(({ kind }) => kind !== 'quote')
    .map(
      ({ kind, text, cites }) =>
        `- ${kind === 'gap' ? 'Not found: ' : ''}${inline(text)}${cites.map((id) => ` \`${id}\``).join('')}`,
    );
  const evidence = cited.map(
    ({ id, text, snapshot }) => `\`${id}\` ${link(snapshot.title, snapshot.url)}\n\n${blockQuote(text)}`,
  );
  return [`## ${escapeMarkup(heading)}`, lines.join('\n'), ...evidence].filter(Boolean).join('\n\n');
}

/** A specialist's notes for people. They are as written, before the claim check. */
export function readableNotes(focus: string, { drafts, shortfalls }: Notes): string {
  const parts = [
    `# ${escapeMarkup(focus)}`,
    '*Working notes, before the claim check.*',
    ...shortfalls.map(inline),
    ...drafts.map(readableDraft),
  ];
  return `${parts.join('\n\n')}\n`;
}
