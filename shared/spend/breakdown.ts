import type { CostBreakdown, CostLine } from '../contracts/api.ts';
import type { AuditEvent } from '../contracts/audit.ts';
import { toMicros, toUsd } from './prices.ts';

function sum(events: AuditEvent[], amountOf: (event: AuditEvent) => number): number {
  return events.reduce((total, event) => total + amountOf(event), 0);
}

export function totalCost(events: AuditEvent[]): number {
  return toUsd(sum(events, (event) => toMicros(event.costUsd)));
}

function linesBy(events: AuditEvent[], nameOf: (event: AuditEvent) => string): CostLine[] {
  const lines = [...Map.groupBy(events, nameOf)].map(([name, group]) => ({
    name,
    calls: group.length,
    inputTokens: sum(group, (event) => event.tokens?.input ?? 0),
    outputTokens: sum(group, (event) => event.tokens?.output ?? 0),
    usd: totalCost(group),
  }));
  return lines.sort((left, right) => right.usd - left.usd);
}

export function costBreakdown(events: AuditEvent[]): CostBreakdown {
  const paid = events.filter((event) => event.hold !== undefined);
  return {
    usd: totalCost(paid),
    byAgent: linesBy(paid, (event) => event.agent),
    byModel: linesBy(paid, (event) => event.model ?? 'search service'),
  };
}
