import { freshResult, type Question, type Run } from '../shared/contracts/run.ts';
import { dollars } from '../shared/text.ts';
import { table } from './output.ts';

/** How a run stands, for stderr. */
export function describeRun(run: Run): string {
  const seconds = run.endedAt && run.attempt === 1 && (Date.parse(run.endedAt) - Date.parse(run.createdAt)) / 1000;
  const facts = [
    run.status,
    run.result?.confidence && `confidence ${run.result.confidence}`,
    `${dollars(run.costUsd)} of ${dollars(run.maxUsd)}`,
    seconds && `${seconds.toFixed(1)} s`,
  ];
  const lines = [
    ...(run.workflow === 'spec' ? (freshResult(run)?.findings ?? []) : []),
    ...run.warnings.map((warning) => `Warning: ${warning}`),
    run.error && `Error: ${run.error.message}`,
    run.result?.googleDocUrl && `Google Doc: ${run.result.googleDocUrl}`,
    `Run ${run.id}: ${facts.filter(Boolean).join(', ')}`,
  ];
  return lines.filter(Boolean).join('\n');
}

export function describeQuestion({ text, choices }: Question): string {
  return `${text}\n${table(choices.map(({ id, label }) => [`  ${id}`, label])).trimEnd()}`;
}
