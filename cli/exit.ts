import type { Run } from '../shared/contracts/run.ts';
import { ErrorName, messageOf } from '../shared/errors.ts';

export const ExitCode = { success: 0, failed: 1, badInput: 2, needsPerson: 3 } as const;

const USER_CAN_FIX: string[] = [ErrorName.invalidInput, ErrorName.badSetup, ErrorName.notFound, ErrorName.conflict];

function exitCodeOfError(name: string | undefined): number {
  return USER_CAN_FIX.includes(name ?? '') ? ExitCode.badInput : ExitCode.failed;
}

export function exitCodeOf({ status, error }: Run): number {
  if (status === 'needs_input' || status === 'needs_review') return ExitCode.needsPerson;
  return status === 'failed' || status === 'cancelled' ? exitCodeOfError(error?.name) : ExitCode.success;
}

export function reportError(error: unknown, asJson: boolean): number {
  const name = error instanceof Error ? error.name : 'Error';
  process.stderr.write(`legwork: ${messageOf(error)}\n`);
  if (asJson) process.stdout.write(`${JSON.stringify({ error: { name, message: messageOf(error) } })}\n`);
  return exitCodeOfError(name);
}
