import type { AuditEvent } from '../contracts/audit.ts';
import { dollars } from '../text.ts';

function measures({ durationMs, model, tokens, costUsd }: AuditEvent): string {
  const parts = [
    durationMs > 0 && `${(durationMs / 1000).toFixed(1)} s`,
    model,
    tokens && `${tokens.input} in / ${tokens.output} out`,
    costUsd > 0 && dollars(costUsd),
  ].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
}

export function toTranscript(events: AuditEvent[]): string {
  const agentWidth = events.reduce((width, event) => Math.max(width, event.agent.length), 0);
  const lines = events.map((event) => {
    const columns = [event.time, event.agent.padEnd(agentWidth), event.action.padEnd(7), event.outcome.padEnd(6)];
    return `${columns.join('  ')}  ${event.summary}${measures(event)}\n`;
  });
  return lines.join('');
}

export function toJsonLines(events: AuditEvent[]): string {
  return events.map((event) => `${JSON.stringify(event)}\n`).join('');
}
