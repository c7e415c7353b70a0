import type { z } from 'zod';
import type { SpecRole } from '../../../shared/contracts/spec.ts';
import { askForJson } from '../../../shared/model/claude.ts';
import { ROLE_SYSTEMS } from '../prompts/roles.ts';
import type { SpecAgent } from '../records.ts';

const MODEL_ROLES = { analyst: 'ANALYST', architect: 'ARCHITECT', planner: 'TASKS' } as const;

export type Ask = <T>(summary: string, user: string, schema: z.ZodType<T>, maxTokens: number) => Promise<T>;

export function askerFor(agent: SpecAgent, role: SpecRole): Ask {
  return (summary, user, schema, maxTokens) =>
    askForJson(
      agent,
      { role: MODEL_ROLES[role], summary, prompt: { system: ROLE_SYSTEMS[role], user }, maxTokens },
      schema,
    );
}
