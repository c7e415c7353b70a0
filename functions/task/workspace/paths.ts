import { posix } from 'node:path';

const TEST =
  /(^|\/)(tests?|specs?|__tests__|testdata|e2e)\/|[._-](test|spec)s?\.\w+$|(^|\/)(test_[^/]*|conftest\.py)$|[a-z]Tests?\.\w+$/;
const MANIFESTS = [
  /^(package(-lock)?\.json|[\w-]*\.lock|pnpm-[\w-]+\.yaml|\.npmrc)$/,
  /^(requirements[\w.-]*\.txt|pyproject\.toml|setup\.(py|cfg)|Pipfile)$/,
  /^(go\.(mod|sum)|Cargo\.toml|Gemfile|pom\.xml|[\w.]*\.gradle(\.kts)?|composer\.json|.*\.csproj)$/,
];
const DOCUMENTATION =
  /^(docs?|documentation)\/.*\.(md|rst|adoc)$|(^|\/)(README|CHANGELOG|CHANGES|HISTORY)(\.(md|rst|adoc))?$/i;
const CI =
  /^(\.github\/(workflows|actions)\/|\.gitlab-ci\.yml$|\.circleci\/|\.buildkite\/|Jenkinsfile$|azure-pipelines\.yml$|bitbucket-pipelines\.yml$)/i;

export function isTest(path: string): boolean {
  return TEST.test(path) && !isCiConfiguration(path);
}

/** What only people read. Markdown elsewhere can be a prompt or a template, and is reviewed as code. */
export function isDocumentation(path: string): boolean {
  return DOCUMENTATION.test(path) && !isTest(path);
}

/** A file that decides what set-up installs. */
export function isManifest(path: string): boolean {
  return MANIFESTS.some((name) => name.test(posix.basename(path)));
}

/** The remote runs these as soon as a branch is pushed, outside our sandbox and with its own secrets. */
export function isCiConfiguration(path: string): boolean {
  return CI.test(path);
}
