import { z } from 'zod';
import type { Agent } from '../../shared/agents/agent.ts';
import { Passage, Source, UnreadSource } from '../../shared/contracts/evidence.ts';
import { Format } from '../../shared/contracts/format.ts';
import { Mark } from '../../shared/contracts/ledger.ts';
import type { OtherAi, ResearchOptions } from '../../shared/contracts/research-request.ts';

/** What the research steps store for each other. */

export type ResearchAgent = Agent<ResearchOptions>;

/** `brief` is a run with no model key, which quotes evidence and writes nothing. */
const Mode = z.enum(['model', 'brief']);

export const CORPUS_ARTIFACT = 'plan/documents.json';
export const Corpus = z.object({ format: Format, mode: Mode, sources: z.array(Source), unread: z.array(UnreadSource) });
export type Corpus = z.infer<typeof Corpus>;

export function scoutArtifact(index: number): string {
  return `notes/scout-${index + 1}.md`;
}

/** A section's place in the report, and the passages of the user's documents that bear on it. */
export const Assignment = z.object({ heading: z.string(), order: z.number(), passages: z.array(Passage) });
export type Assignment = z.infer<typeof Assignment>;

export const Angle = z.object({ focus: z.string(), sections: z.array(Assignment) });
export type Angle = z.infer<typeof Angle>;

export const PLAN_ARTIFACT = 'plan/plan.json';
export const Plan = z.object({
  format: Format,
  mode: Mode,
  angles: z.array(Angle),
  unread: z.array(UnreadSource),
  warnings: z.array(z.string()),
  /** In a brief: the question's words that no document has. */
  missingWords: z.array(z.string()),
});
export type Plan = z.infer<typeof Plan>;

/** The unit that is checked: a sentence with its citations, a table's row, or a whole quoted passage. */
export const Statement = z.object({
  kind: z.enum(['sentence', 'item', 'header', 'row', 'gap', 'quote']),
  /** Statements with one number form one paragraph, list item or table. */
  block: z.int(),
  text: z.string(),
  cites: z.array(z.string()),
  mark: Mark.optional(),
  /** A next step, whose figures are suggestions and not facts. */
  advice: z.boolean().optional(),
});
export type Statement = z.infer<typeof Statement>;

export const Draft = Assignment.extend({ statements: z.array(Statement) });
export type Draft = z.infer<typeof Draft>;

export function notesArtifact(angle: number, extension: 'json' | 'md'): string {
  return `notes/specialist-${angle + 1}.${extension}`;
}

export const Notes = z.object({
  format: Format,
  drafts: z.array(Draft),
  unread: z.array(UnreadSource),
  /** Work that was planned but not done. Any makes the run partial, and makes a resume try again. */
  shortfalls: z.array(z.string()),
});
export type Notes = z.infer<typeof Notes>;

export function opinionArtifact(ai: OtherAi): string {
  return `notes/${ai}.json`;
}

export const Opinion = z.object({
  format: Format,
  label: z.literal('AI-Generated'),
  name: z.string(),
  model: z.string(),
  text: z.string(),
});
export type Opinion = z.infer<typeof Opinion>;
