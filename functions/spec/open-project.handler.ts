import { FORMAT } from '../../shared/contracts/format.ts';
import type { Version } from '../../shared/contracts/projects.ts';
import { ENDING_ARTIFACT, type Ending } from '../../shared/contracts/run.ts';
import { Spec } from '../../shared/contracts/spec.ts';
import { SpecOptions } from '../../shared/contracts/spec-request.ts';
import { OpenProject } from '../../shared/contracts/spec-steps.ts';
import { BadSetup, Conflict } from '../../shared/errors.ts';
import { step } from '../../shared/lambda/step.ts';
import { paragraphs } from '../../shared/model/prompt-parts.ts';
import { readMaterial, withResearch } from './open/material.ts';
import { openFindings } from './publish/review.ts';
import { projectExists } from './questions.ts';
import { Assignment, assignmentArtifact, type SpecAgent } from './records.ts';

const NO_KEY =
  'Writing a spec needs a model: set ANTHROPIC_API_KEY (on AWS, in the model keys secret). ' +
  'Without one, "legwork check FOLDER" still checks an existing spec.';

async function assign(agent: SpecAgent, slug: string, mode: Assignment['mode'], latest?: Version): Promise<Assignment> {
  const { request, answers } = agent.run;
  const base =
    latest && (mode === 'refine' || mode === 'accept') ? await agent.ports.projects.content(slug, latest) : undefined;
  const wish = paragraphs(request.idea, ...answers.map(({ guidance }) => guidance && `Further guidance: ${guidance}`));
  return {
    format: FORMAT,
    slug,
    mode,
    baseVersion: latest?.version ?? 0,
    start: await withResearch(agent, base?.spec ?? Spec.parse({})),
    wish,
    openFindings: base && latest?.review === 'open' ? openFindings(base.gates) : [],
    ...(mode === 'accept' ? { material: '', warnings: [] } : await readMaterial(agent, wish)),
  };
}

async function open(agent: SpecAgent): Promise<Assignment | Ending> {
  const { request, answers } = agent.run;
  // What this run published in an earlier pass, which is what a review's answer is about.
  const earlier = agent.run.result?.project;
  const slug = earlier?.slug ?? request.project;
  const latest = await agent.ports.projects.latest(slug);
  const choice = Assignment.shape.mode.safeParse(answers.at(-1)?.choice).data ?? request.ifExists;

  if (choice === 'accept') {
    if (latest?.version !== earlier?.version)
      throw new Conflict(
        `${slug} has moved on to version ${latest?.version}, so this run's version can no longer be accepted.`,
      );
  } else if (!(await agent.ports.secrets.modelKeys()).ANTHROPIC_API_KEY) {
    throw new BadSetup(NO_KEY);
  }
  if (!latest) return assign(agent, slug, 'create');
  return choice
    ? assign(agent, slug, choice, latest)
    : { status: 'needs_input', warnings: [], question: projectExists(slug, latest) };
}

export const handler = step(OpenProject, {
  request: SpecOptions,
  agent: () => 'registrar',
  work: async (execution, agent) => {
    const opened = (await agent.artifacts.getJson(assignmentArtifact(agent), Assignment)) ?? (await open(agent));
    if ('status' in opened) {
      await agent.artifacts.putJson(ENDING_ARTIFACT, opened);
      return { output: { ...execution, next: 'ask' as const }, summary: 'The project exists' };
    }
    await agent.artifacts.putJson(assignmentArtifact(agent), opened);
    return {
      output: { ...execution, next: opened.mode === 'accept' ? ('accept' as const) : ('write' as const) },
      summary: `Project ${opened.slug}: ${opened.mode}`,
    };
  },
});
