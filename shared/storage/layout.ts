/**
 * The bucket's layout. An artifact's area comes first in its key (`notes/RUN/1.md`), so that one IAM prefix
 * grants one kind of writing across all runs.
 */
export const ARTIFACT_AREAS = ['input', 'plan', 'evidence', 'notes', 'gates', 'results', 'audit', 'seals'] as const;
export type ArtifactArea = (typeof ARTIFACT_AREAS)[number];

export type Area =
  | ArtifactArea
  | 'inbox'
  | 'outbox'
  | 'documents'
  | 'uploads'
  | 'exports'
  | 'projects'
  | 'archives'
  | 'jobs/git'
  | 'jobs/sandbox'
  | `work/${string}`;

export const INBOX = 'inbox/';
export const OUTBOX = 'outbox/';
export const DOCUMENTS = 'documents/';

export const TASK_FILE_ARTIFACT = 'input/task.md';
export const DOCUMENT_LIST_ARTIFACT = 'input/documents.json';

/** Names without an area, such as `report.md`, are results. */
export function artifactKey(runId: string, name: string): string {
  const [first, ...rest] = name.split('/');
  const inArea = rest.length > 0 && first !== 'results' && ARTIFACT_AREAS.some((area) => area === first);
  return inArea ? `${first}/${runId}/${rest.join('/')}` : `results/${runId}/${name}`;
}

export function artifactName(key: string): string {
  const [area, _runId, ...rest] = key.split('/');
  return (area === 'results' ? rest : [area, ...rest]).join('/');
}

export function uploadKey(id: string): string {
  return `uploads/${id}`;
}

/** Whether a path from a user stays inside the folder that it is joined to. */
export function isContainedPath(path: string): boolean {
  return !/[\\\p{Cc}]/u.test(path) && path.split('/').every((segment) => !['', '.', '..'].includes(segment));
}
