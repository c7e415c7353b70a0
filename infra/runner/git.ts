import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Changes } from '../../shared/contracts/jobs.ts';
import { LIMITS, megabytes } from '../../shared/contracts/limits.ts';
import type { Tree } from '../../shared/repositories/snapshot.ts';
import { type Finished, Refusal, run } from './process.ts';

const NO_HOOKS = 'core.hooksPath=/dev/null';
/** A push to a local path would run that repository's hooks, and could be set to update its checkout. */
const LOCAL_RECEIVE =
  `git -c ${NO_HOOKS} -c core.fsmonitor=false -c core.alternateRefsCommand=true ` +
  `-c receive.denyCurrentBranch=refuse -c receive.autogc=false receive-pack`;
const NOT_AUTHORISED = /authentication failed|could not read (username|password)|permission denied \(|error: 40[13]/i;
const SUBMODULE_MODE = '160000';

/** A token goes only to the host that it is stored for, and only over TLS or to this machine. */
function credentialsFor(url: string): NodeJS.ProcessEnv {
  const { host, origin, protocol, hostname } = new URL(/^https?:/.test(url) ? url : 'none:');
  let tokens: Record<string, string>;
  try {
    tokens = z.record(z.string(), z.string()).parse(JSON.parse(process.env.GIT_TOKENS || '{}'));
  } catch {
    throw new Refusal('GIT_TOKENS must be JSON such as {"github.com": "TOKEN"}.');
  }
  const token = protocol === 'https:' || hostname === '127.0.0.1' ? tokens[host] : undefined;
  if (!token) return {};
  const basic = Buffer.from(token.includes(':') ? token : `x-access-token:${token}`).toString('base64');
  return {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: `http.${origin}/.extraHeader`,
    GIT_CONFIG_VALUE_0: `Authorization: Basic ${basic}`,
  };
}

/** A bare scratch repository, worked on with plumbing alone. Nothing is checked out, so no filter or hook can run. */
export class Git {
  readonly #folder: string;
  readonly #url: string;
  readonly #env: NodeJS.ProcessEnv;

  constructor(folder: string, url: string) {
    this.#folder = folder;
    this.#url = url;
    const identity = {
      GIT_AUTHOR_NAME: 'Legwork',
      GIT_AUTHOR_EMAIL: 'legwork@localhost',
      GIT_COMMITTER_NAME: 'Legwork',
      GIT_COMMITTER_EMAIL: 'legwork@localhost',
    };
    const quiet = { GIT_TERMINAL_PROMPT: '0', GIT_ALLOW_PROTOCOL: 'file:http:https:ssh', LC_ALL: 'C' };
    this.#env = { ...identity, ...process.env, ...quiet, ...credentialsFor(url) };
  }

  try(args: string[], input?: string, env: NodeJS.ProcessEnv = {}): Promise<Finished> {
    const options = { cwd: this.#folder, env: { ...this.#env, ...env }, input };
    return run('git', ['--git-dir', this.#folder, '-c', NO_HOOKS, '-c', 'gc.auto=0', ...args], options).catch(() => {
      throw new Refusal('Tasks need git 2.38 or later, and it could not be started.');
    });
  }

  async text(args: string[], input?: string, env?: NodeJS.ProcessEnv): Promise<string> {
    const result = await this.try(args, input, env);
    if (result.exitCode !== 0) throw this.refusal(args[0] ?? '', result);
    return result.stdout.toString().replace(/\n$/, '');
  }

  refusal(action: string, { stderr, stdout }: Finished): Refusal {
    const said = `${stderr} ${stdout.subarray(0, 500)}`.replace(/\s+/g, ' ').trim();
    if (NOT_AUTHORISED.test(stderr))
      return new Refusal(
        `${this.#url} refused our credentials: the token may have expired, or lack access (see GIT_TOKENS). ${said}`,
      );
    return new Refusal(`git ${action} failed: ${said}`);
  }

  /** Fetches the branches that exist of those named, or all of them, and returns their tips. */
  async fetch(branches?: string[]): Promise<Map<string, string>> {
    const listing = (await this.text(['ls-remote', '--heads', this.#url])).split('\n').filter(Boolean);
    const names = listing
      .map((line) => line.split('\trefs/heads/')[1] ?? '')
      .filter((name) => branches?.includes(name) ?? true);
    const refspecs = names.map((name) => `+refs/heads/${name}:refs/heads/${name}\n`).join('');
    if (names.length > 0)
      await this.text(['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--stdin', this.#url], refspecs);

    const tips = (await this.text(['for-each-ref', '--format=%(refname:lstrip=2) %(objectname)', 'refs/heads']))
      .split('\n')
      .filter(Boolean);
    return new Map(tips.map((line) => line.split(' ') as [string, string]));
  }

  push(refspec: string, ...options: string[]): Promise<Finished> {
    const local = this.#url.startsWith('/') ? [`--receive-pack=${LOCAL_RECEIVE}`] : [];
    return this.try(['push', '--porcelain', '--no-verify', ...local, ...options, this.#url, refspec]);
  }

  async contains(commit: string, ancestor: string): Promise<boolean> {
    return (await this.try(['merge-base', '--is-ancestor', ancestor, commit])).exitCode === 0;
  }

  /** The tree of a trial merge, with markers where it conflicts. Undefined for histories with nothing in common. */
  async trialMerge(ours: string, theirs: string): Promise<{ tree: string; conflicts: string[] } | undefined> {
    const result = await this.try(['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs]);
    if (/unrelated histories/.test(result.stderr)) return undefined;
    const [tree, ...conflicts] = result.stdout.toString().split('\0').filter(Boolean);
    if (result.exitCode > 1 || !tree) throw this.refusal('merge-tree (which needs git 2.38)', result);
    return { tree, conflicts };
  }

  /** A trial merge of only what `work` did after `parent`, so that a commit since dropped from the base stays out. */
  async replay(base: string, work: string, parent?: string): ReturnType<Git['trialMerge']> {
    const wasRewritten = parent && (await this.contains(work, parent)) && !(await this.contains(base, parent));
    const onto = wasRewritten
      ? await this.commit(`${base}^{tree}`, [parent], 'The base', new Date().toISOString())
      : base;
    return this.trialMerge(onto, work);
  }

  async changedPaths(from: string, to: string): Promise<string[]> {
    return (await this.text(['diff-tree', '-r', '-z', '--name-only', '--no-renames', from, to]))
      .split('\0')
      .filter(Boolean);
  }

  async readTree(treeish: string, only?: Set<string>): Promise<Tree> {
    const listing = (await this.text(['ls-tree', '-r', '-z', '--long', treeish])).split('\0').filter(Boolean);
    const entries = listing.flatMap((line) => {
      const [, mode = '', hash = '', size = '', path = ''] = line.match(/^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s) ?? [];
      return mode === SUBMODULE_MODE || (only && !only.has(path)) ? [] : [{ mode, hash, size: Number(size), path }];
    });
    if (
      entries.length > LIMITS.repositoryFiles ||
      entries.reduce((sum, { size }) => sum + size, 0) > LIMITS.repositoryBytes
    ) {
      throw new Refusal(
        `A repository may hold ${LIMITS.repositoryFiles} files and ${megabytes(LIMITS.repositoryBytes)} at most.`,
      );
    }

    const { stdout } = await this.try(['cat-file', '--batch'], entries.map(({ hash }) => `${hash}\n`).join(''));
    let offset = 0;
    return new Map(
      entries.map(({ path, mode, size }) => {
        const start = stdout.indexOf('\n', offset) + 1;
        offset = start + size + 1;
        return [path, { mode, content: stdout.subarray(start, start + size) }];
      }),
    );
  }

  async changesBetween(base: string, treeish: string): Promise<Changes> {
    const modes = (await this.text(['diff-tree', '-r', base, treeish]))
      .split('\n')
      .flatMap((line) => line.slice(1).split(' ', 2));
    if (modes.includes(SUBMODULE_MODE))
      throw new Refusal('The branch changes a submodule, which a task cannot check. Merge that change yourself.');
    const paths = await this.changedPaths(base, treeish);
    const files = await this.readTree(treeish, new Set(paths));
    const entries = paths.map((path) => ({ path, file: files.get(path) }));
    return Object.fromEntries(
      entries.map(({ path, file }) => [
        path,
        file ? { mode: file.mode, content: file.content.toString('base64') } : null,
      ]),
    );
  }

  async writeTree(parent: string, changes: Changes): Promise<string> {
    await this.text(['read-tree', parent]);
    const scratch = join(this.#folder, 'blob');
    let entries = '';
    for (const [path, change] of Object.entries(changes)) {
      if (change) writeFileSync(scratch, Buffer.from(change.content, 'base64'));
      const hash = change ? await this.text(['hash-object', '-w', '--no-filters', scratch]) : '0'.repeat(parent.length);
      entries += `${change?.mode ?? 0} ${hash}\t${path}\0`;
    }
    await this.text(['update-index', '-z', '--index-info'], entries);
    return this.text(['write-tree']);
  }

  /** With a fixed date, the same work always gives the same commit, which makes a repeated job harmless. */
  commit(tree: string, parents: string[], message: string, date: string): Promise<string> {
    const when = `${Math.floor(Date.parse(date) / 1000)} +0000`;
    const args = ['commit-tree', '--no-gpg-sign', tree, ...parents.flatMap((parent) => ['-p', parent])];
    return this.text(args, message, { GIT_AUTHOR_DATE: when, GIT_COMMITTER_DATE: when });
  }
}
