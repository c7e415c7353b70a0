import type { Version } from '../../shared/contracts/projects.ts';
import type { Question } from '../../shared/contracts/run.ts';

function whatNow(slug: string, situation: string): Question {
  return {
    text: `${situation} What should happen?`,
    choices: [
      { id: 'refine', label: 'Refine it with this request, keeping its IDs and finished tasks' },
      { id: 'archive', label: 'Archive it and start afresh' },
      { id: 'new', label: `Leave it, and start a new version beside it, such as ${slug}-v2` },
    ],
  };
}

export function projectExists(slug: string, { version, title }: Version, changedMeanwhile = false): Question {
  const situation = changedMeanwhile
    ? `The project ${slug} reached version ${version} while this run worked, so this run's spec was not published. It is kept as the artifact spec.md.`
    : `The project ${slug} ("${title}") already exists, at version ${version}.`;
  return whatNow(slug, situation);
}

export function tooLateToAccept(slug: string, reviewed: number, { version }: Version): Question {
  return whatNow(
    slug,
    `The project ${slug} has moved on to version ${version}, so this run's version ${reviewed} can no longer be accepted. ` +
      `To keep the project as it is, leave this unanswered.`,
  );
}

export function gateMissed(documents: string[]): Question {
  return {
    text: `The ${documents.join(' and the ')} did not pass the gate in three attempts. The best attempt is kept. What should happen?`,
    choices: [
      { id: 'accept', label: 'Accept the spec as it is' },
      { id: 'refine', label: 'Refine it, with the open findings and any guidance that you give' },
    ],
  };
}
