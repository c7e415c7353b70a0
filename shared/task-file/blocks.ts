import type { Field, Line } from './lines.ts';

export type Value = { text: string; line: number };

export type Blocks = {
  values: Map<Field, Value[]>;
  /** Lines that belong to no setting, in order: the topic may be among them, and the rest is context. */
  loose: Line[];
  context: Line[];
};

type Group = { label?: Line; body: Line[] };

function opensGroup(line: Line, current: Group): boolean {
  const inContext = current.label?.field === 'context';
  if (!inContext) return line.field !== undefined || (line.style === 'heading' && current.label !== undefined);
  // Under a context heading, "Goal: cut costs" is the user's prose and not a setting.
  const labelsArePlain = current.label?.style === 'plain' || current.label?.style === 'bullet';
  return line.field !== undefined && (labelsArePlain || line.style === 'heading' || line.style === 'bold');
}

function groupsOf(lines: Line[]): Group[] {
  let current: Group = { body: [] };
  const groups = [current];
  for (const line of lines) {
    if (opensGroup(line, current)) {
      current = line.field ? { label: line, body: [] } : { body: [line] };
      groups.push(current);
    } else {
      current.body.push(line);
    }
  }
  return groups;
}

/** Splits what stands under a label into the lines that answer it and the prose that follows them. */
function splitBody(label: Line, body: Line[]): { answers: Line[]; after: Line[] } {
  const filled = body.filter(({ style }) => style !== 'blank');
  const firstBox = filled.findIndex(({ style }) => style === 'checkbox');
  const hasHintOnly = filled.slice(0, firstBox).every(({ style }) => style === 'plain');
  if (firstBox >= 0 && firstBox <= 1 && hasHintOnly) {
    const boxes = takeWhile(filled.slice(firstBox), ({ style }) => style === 'checkbox');
    return { answers: boxes.filter(({ ticked }) => ticked), after: linesAfter(body, boxes) };
  }
  if (label.text) return { answers: [], after: body };

  const [first] = filled;
  if (!first) return { answers: [], after: [] };
  const continues = (line: Line, index: number): boolean =>
    line.style === first.style && (first.style === 'bullet' || line.number === first.number + index);
  const answers = takeWhile(filled, continues);
  return { answers, after: linesAfter(body, answers) };
}

function takeWhile(lines: Line[], holds: (line: Line, index: number) => boolean): Line[] {
  const end = lines.findIndex((line, index) => !holds(line, index));
  return end < 0 ? lines : lines.slice(0, end);
}

function linesAfter(body: Line[], taken: Line[]): Line[] {
  return body.filter(({ number }) => number > (taken.at(-1)?.number ?? 0));
}

/** "Depth: [ ] Moderate [x] Deep" holds its boxes on the label's line. */
function inlineAnswers({ text, field }: Line): string[] {
  const boxes = field === 'topic' ? [] : [...text.matchAll(/\[( ?|[xX])\]([^[]+)/g)];
  if (boxes.length === 0) return /^\(.*\)$/.test(text) ? [] : [text];
  return boxes.filter(([, mark]) => mark?.trim()).map(([, , answer = '']) => answer.trim());
}

export function readBlocks(lines: Line[]): Blocks {
  const blocks: Blocks = { values: new Map(), loose: [], context: [] };
  for (const { label, body } of groupsOf(lines)) {
    if (!label?.field) {
      blocks.loose = blocks.loose.concat(body);
    } else if (label.field === 'context') {
      blocks.context = blocks.context.concat({ ...label, raw: label.text }, body);
    } else {
      const hint = /^\(.*\)$/.test(label.text);
      const { answers, after } = splitBody(hint ? { ...label, text: '' } : label, body);
      const values = blocks.values.get(label.field) ?? [];
      for (const text of inlineAnswers(label).filter(Boolean)) values.push({ text, line: label.number });
      for (const { text, number } of answers.filter(({ text }) => text)) values.push({ text, line: number });
      blocks.values.set(label.field, values);
      for (const line of after) blocks.loose.push(line);
    }
  }
  return blocks;
}
