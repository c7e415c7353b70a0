import type { Answer, Question } from '../contracts/run.ts';
import { InvalidInput } from '../errors.ts';
import { inline } from '../report/markdown.ts';
import { readLines } from './lines.ts';

const MARKER = /<!-- Legwork question ([0-9a-f]{16})-(\d+) -->/g;
const GUIDANCE = /^\W*guidance\b[^:：]*[:：]\W*/i;

/** A question as checkboxes, to be ticked and sent back through the inbox. */
export function questionBlock(runId: string, attempt: number, { text, choices }: Question): string {
  return `# Legwork Has a Question
<!-- Legwork question ${runId}-${attempt} -->

${inline(text)} Tick one box, and put this file in the inbox.

${choices.map(({ id, label }) => `- [ ] ${id}: ${inline(label)}`).join('\n')}

Guidance (optional):
`;
}

/** The last question in a file, and the text that follows its marker. */
export function findQuestion(text: string): { runId: string; attempt: number; reply: string } | undefined {
  const marker = [...text.matchAll(MARKER)].at(-1);
  return (
    marker && { runId: marker[1] ?? '', attempt: Number(marker[2]), reply: text.slice(marker.index + marker[0].length) }
  );
}

export function readAnswer(reply: string): Answer {
  const lines = readLines(reply);
  const guidanceAt = lines.findIndex(({ raw }) => GUIDANCE.test(raw));
  const ticked = (guidanceAt < 0 ? lines : lines.slice(0, guidanceAt)).filter((line) => line.ticked);
  if (ticked.length !== 1)
    throw new InvalidInput(`Tick exactly one box under the question; ${ticked.length} are ticked.`);

  const guidance =
    guidanceAt < 0
      ? ''
      : lines
          .slice(guidanceAt)
          .map(({ raw }) => raw)
          .join('\n')
          .replace(/^.*?[:：]\**/, '')
          .trim();
  return { choice: ticked[0]?.text.split(/[:\s]/)[0]?.toLowerCase() ?? '', guidance: guidance || undefined };
}
