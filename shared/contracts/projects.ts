import { z } from 'zod';
import { Sha256 } from './audit.ts';
import { Format } from './format.ts';
import { GateFinding, GateResult, Spec, TaskId } from './spec.ts';

/** What one version holds. It is stored under its own hash, and never changes. */
export const ProjectContent = z.object({
  format: Format,
  spec: Spec,
  gates: z.array(GateResult),
  /** Findings of earlier versions that are still open. */
  carried: z.array(GateFinding).default([]),
  /** The rendered documents by path, as they were when the version was made. */
  files: z.record(z.string(), z.string()),
});
export type ProjectContent = z.infer<typeof ProjectContent>;

export const Version = z.object({
  format: Format,
  version: z.int(),
  title: z.string(),
  change: z.enum(['created', 'refined', 'started afresh', 'accepted', 'tasks finished', 'restored']),
  /** `open` means that a gate was missed and nobody has accepted that. */
  review: z.enum(['passed', 'open', 'accepted']),
  sha256: Sha256,
  createdAt: z.iso.datetime(),
  /** The run and pass that made it, by which a repeated step knows its own work. */
  madeBy: z.string().optional(),
});
export type Version = z.infer<typeof Version>;

export const ArchiveId = z.string().regex(/^\d{8}-\d{6}-v\d+$/, 'must be an archive ID such as 20270102-153000-v3');
export const Archive = Version.extend({ id: ArchiveId, archivedAt: z.iso.datetime() });
export type Archive = z.infer<typeof Archive>;

export const ProjectPage = z.object({
  projects: z.array(Version.extend({ slug: z.string() })),
  cursor: z.string().optional(),
});
export type ProjectPage = z.infer<typeof ProjectPage>;

export const Project = z.object({ slug: z.string(), versions: z.array(Version) });
export const VersionView = Version.extend(ProjectContent.shape).extend({ slug: z.string() });
export type VersionView = z.infer<typeof VersionView>;

export const ArchiveList = z.object({ archives: z.array(Archive.extend({ intact: z.boolean() })) });
export type ArchiveList = z.infer<typeof ArchiveList>;

export const RestoreRequest = z.strictObject({ archive: ArchiveId });
export const Restored = z.object({ version: Version, saved: Archive });
export const FinishRequest = z.strictObject({ tasks: z.array(TaskId).min(1).max(1_000) });
