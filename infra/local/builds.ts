import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import type { Environment } from '../../shared/config.ts';
import type { Template } from './template.ts';

const StartBuild = z.object({
  ProjectName: z.string(),
  EnvironmentVariablesOverride: z.array(z.object({ Name: z.string(), Value: z.string() })),
});

/** What each kind of job takes from the user's environment. The git job uses their own credentials and identity. */
const INHERITED: Record<string, RegExp> = {
  git: /^(HOME|TMPDIR|XDG_\w+|SSH_AUTH_SOCK|DBUS_SESSION_BUS_ADDRESS|GIT_(TOKENS|SSH\w*|SSL_\w+|ASKPASS|(AUTHOR|COMMITTER)_(NAME|EMAIL))|(HTTPS?|NO)_PROXY)$/i,
  sandbox: /^(HOME|TMPDIR|LEGWORK_SANDBOX_PATHS)$/,
};

/** CodeBuild: runs the project's own buildspec commands in a scratch folder. */
export async function runBuild(
  template: Template,
  request: unknown,
  environment: Environment,
  home: string,
): Promise<object> {
  const { ProjectName, EnvironmentVariablesOverride } = StartBuild.parse(request);
  const { commands, variables } = template.project(ProjectName);
  const kind = variables.JOB_KIND ?? '';
  const inherited = Object.entries(environment).filter(([name]) => INHERITED[kind]?.test(name));
  // The project's other variables describe AWS, and without LEGWORK_ISOLATION the runner insists on a sandbox of its own.
  const env = {
    ...Object.fromEntries([...inherited, ...EnvironmentVariablesOverride.map(({ Name, Value }) => [Name, Value])]),
    JOB_KIND: kind,
    LEGWORK_HOME: home,
    PATH: [dirname(process.execPath), environment.PATH ?? process.env.PATH].join(delimiter),
  };

  const cwd = await mkdtemp(join(tmpdir(), 'legwork-build-'));
  try {
    for (const command of commands) await promisify(execFile)('/bin/sh', ['-c', command], { cwd, env });
    return {};
  } catch (error) {
    const said =
      z
        .object({ stderr: z.string() })
        .safeParse(error)
        .data?.stderr.match(/^\w*Error: .*$/m)?.[0] ?? '';
    throw Object.assign(new Error(`The ${kind} job failed. ${said}`), { name: 'States.TaskFailed' });
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}
