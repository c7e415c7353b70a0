import { Archive, type ProjectContent, type Version } from '../../../shared/contracts/projects.ts';
import { Conflict } from '../../../shared/errors.ts';
import { type Assignment, passOf, type SpecAgent } from '../records.ts';

export type Published = { slug: string; version: Version; archive?: Archive };

const CHANGES = {
  create: 'created',
  new: 'created',
  refine: 'refined',
  archive: 'started afresh',
  accept: 'accepted',
} as const;
const LAST_SUFFIX = 99;

/** Adds the version to its project. Undefined when the project has changed since the run read it. */
export async function commit(
  agent: SpecAgent,
  assignment: Assignment,
  content: ProjectContent,
  review: Version['review'],
): Promise<Published | undefined> {
  const { projects } = agent.ports;
  const { slug, mode, baseVersion } = assignment;
  const about = { change: CHANGES[mode], review, madeBy: `${agent.run.id}/${passOf(agent)}` };

  if (mode === 'new') {
    const stem = slug.replace(/-v\d+$/, '').slice(0, 60);
    for (let suffix = 2; suffix <= LAST_SUFFIX; suffix++) {
      const candidate = `${stem}-v${suffix}`;
      const first = await projects.find(candidate, 1);
      const version =
        first && first.madeBy !== about.madeBy ? undefined : await projects.append(candidate, 0, content, about);
      if (version) return { slug: candidate, version };
    }
    throw new Conflict(`Every name from ${stem}-v2 to ${stem}-v${LAST_SUFFIX} is taken. Choose another project name.`);
  }

  // Archiving waits until now, so that a run which fails leaves the project as it was.
  const archiving = async (): Promise<Archive> => projects.archive(slug, await projects.get(slug, baseVersion));
  const archive = mode === 'archive' ? await agent.once({ archive: about.madeBy }, Archive, archiving) : undefined;
  const version = await projects.append(slug, baseVersion, content, about);
  return version && { slug, version, archive };
}
