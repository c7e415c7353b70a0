import type { z } from 'zod';
import type { Verification } from '../contracts/api.ts';
import { Seal, sealArtifact } from '../contracts/audit.ts';
import { LEDGER_ARTIFACT, Ledger, REPORT_ARTIFACT } from '../contracts/ledger.ts';
import { sha256 } from '../hash.ts';
import { type Check, check } from './check.ts';
import type { RunRecord } from './run-record.ts';
import { checkReport } from './verify-report.ts';
import { checkHashes, checkTrail } from './verify-seal.ts';

function readJson<T>(body: Buffer | undefined, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(String(body)));
  } catch {
    // The caller reports the file as a fault.
    return undefined;
  }
}

function reportChecks(record: RunRecord): Check[] {
  const report = record.artifacts.get(REPORT_ARTIFACT);
  const ledger = readJson(record.artifacts.get(LEDGER_ARTIFACT), Ledger);
  if (report && ledger) return checkReport(record, report.toString(), ledger);
  return [check('citations', ['the report or its ledger is missing or unreadable'])];
}

/** Rechecks a finished run against its seal, with no network and no model. */
export function verify(record: RunRecord): Verification {
  const { run, artifacts } = record;
  const sealFile = artifacts.get(sealArtifact(run.attempt));
  const seal = readJson(sealFile, Seal);
  const intact = sealFile && seal?.runId === run.id && sha256(sealFile) === run.seal;

  const checks = [check('seal', [!intact && "the seal is missing, or does not match the run's digest"])];
  if (seal) checks.push(checkHashes(record, seal), checkTrail(record, seal));
  const delivered = seal?.status === 'done' || seal?.status === 'partial';
  if (delivered && (run.workflow === 'research' || REPORT_ARTIFACT in seal.artifacts))
    checks.push(...reportChecks(record));
  return { runId: run.id, seal: run.seal ?? '', passed: checks.every(({ faults }) => faults.length === 0), checks };
}
