import type { CheckedPart } from '../check/checked.ts';

/** The report's checked words, before any number, score or source list is worked out. */
export type Content = {
  summary: CheckedPart;
  /** The sections of findings in report order, with the one that answers across angles last. */
  sections: CheckedPart[];
  nextSteps: CheckedPart;
  otherAiPoints: { stance: 'agrees' | 'diverges'; text: string }[];
  shortfalls: string[];
  warnings: string[];
};
