import { createLogUpdate } from 'log-update';
import type { AuditEvent } from '../shared/contracts/audit.ts';
import { dollars, shorten } from '../shared/text.ts';
import { note } from './output.ts';

export type Progress = { show: (events: AuditEvent[], costUsd: number) => void; end: () => void };

const VERBS: Partial<Record<AuditEvent['action'], string>> = {
  start: 'Starting on: ',
  search: 'Searched: ',
  fetch: 'Read ',
  read: 'Read ',
  check: 'Checked ',
};

function describe({ action, outcome, summary }: AuditEvent): string {
  return outcome === 'failed' ? `Failed: ${summary}` : `${VERBS[action] ?? ''}${summary}`;
}

/** For a log or a pipe: a line for each thing worth knowing. */
function asLines(): Progress {
  const isQuiet = ({ action, outcome }: AuditEvent): boolean =>
    (outcome === 'ok' && ['model', 'read', 'check', 'tool'].includes(action)) || action === 'gate';
  return {
    show: (events): void => {
      for (const event of events.filter((candidate) => !isQuiet(candidate)))
        note(`${event.agent.padEnd(16)}  ${shorten(describe(event), 200)}`);
    },
    end: (): void => {},
  };
}

/** For a terminal: one line for each agent, redrawn in place. */
function asBoard(): Progress {
  const redraw = createLogUpdate(process.stderr, { showCursor: true });
  const latest = new Map<string, AuditEvent>();
  const startedAt = Date.now();

  function line([agent, event]: [string, AuditEvent]): string {
    const finished = event.outcome === 'ok' ? '✓' : '✗';
    const text = `${event.action === 'step' ? finished : '·'} ${agent.padEnd(16)}  ${describe(event)}`;
    return shorten(text, (process.stderr.columns || 80) - 1);
  }
  return {
    show: (events, costUsd): void => {
      for (const event of events) latest.set(event.agent, event);
      redraw(
        [...[...latest].map(line), `  ${Math.round((Date.now() - startedAt) / 1000)} s, ${dollars(costUsd)}`].join(
          '\n',
        ),
      );
    },
    end: (): void => redraw.done(),
  };
}

export function startProgress(): Progress {
  return process.stderr.isTTY ? asBoard() : asLines();
}
