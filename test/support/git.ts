import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const NODE_FILES = {
  'package.json': '{"type": "module"}\n',
  'README.md': '# Numbers\n',
  'src/add.js': 'export const add = (a, b) => a + b;\n',
  'test/add.test.js':
    "import assert from 'node:assert';\nimport test from 'node:test';\nimport { add } from '../src/add.js';\ntest('adds', () => assert.equal(add(1, 2), 3));\n",
};

const IDENTITY = ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.com'];

/** A bare remote, and a person's clone of it. */
export function repositoryIn(folder, files) {
  const [remote, clone] = [join(folder, 'remote.git'), join(folder, 'clone')];
  const gitIn =
    (cwd) =>
    (...args) =>
      execFileSync('git', [...IDENTITY, ...args], {
        cwd,
        env: { PATH: process.env.PATH },
        encoding: 'utf8',
        stdio: 'pipe',
      }).trim();
  gitIn(folder)('init', '--bare', '--initial-branch=main', remote);
  gitIn(folder)('init', '--initial-branch=main', clone);
  const [onRemote, inClone] = [gitIn(remote), gitIn(clone)];

  /** Someone else's commit on the remote. */
  function push(changed, branch = 'main') {
    if (onRemote('branch')) inClone('pull', '--ff-only', remote, 'main');
    if (branch !== 'main') inClone('switch', '-c', branch);
    if (branch !== 'main' && onRemote('branch', '--list', branch)) inClone('pull', '--ff-only', remote, branch);
    for (const [path, content] of Object.entries(changed)) {
      mkdirSync(dirname(join(clone, path)), { recursive: true });
      writeFileSync(join(clone, path), content);
    }
    inClone('add', '-A');
    inClone('commit', '--quiet', '-m', 'Change some files');
    inClone('push', remote, branch);
    if (branch !== 'main') inClone('switch', 'main');
    return onRemote('rev-parse', branch);
  }
  return { remote, clone, onRemote, inClone, push, first: push(files), tip: () => onRemote('rev-parse', 'main') };
}
