import { basename } from 'node:path';
import { z } from 'zod';
import { Specialist } from '../../shared/contracts/tasks.ts';
import { InvalidInput } from '../../shared/errors.ts';
import { taskText } from '../../shared/task-file/parse.ts';
import { oneLine } from '../../shared/text.ts';
import { readIfFile } from '../file-argument.ts';
import { answer, table, writeNew } from '../output.ts';
import { type InRepository, inRepository, stateOf } from '../repository.ts';

const SPECIALIST_TEMPLATE = `# Database specialist

Triggers: migration, schema, index

## Key Files
<!-- Where this kind of work lives, and what to read first. -->

## Workflow
<!-- The steps that a change of this kind takes in this repository. -->

## Verification
<!-- The commands that show that it worked. -->

## Review Checks and Edge Cases
<!-- What the planner must cover, and what the reviewer must look for. -->
`;

type Flags = InRepository & { remove?: string };

function remove(kind: string, id: string, flags: InRepository): Promise<number> {
  return inRepository(flags, async (api, path) =>
    answer(
      flags,
      await api.send('DELETE', `${path}/${kind}/${encodeURIComponent(id)}`, undefined, z.unknown()),
      `Removed ${id}.\n`,
    ),
  );
}

export async function specialists(_: undefined, flags: Flags & { init?: string; add?: string }): Promise<number> {
  if (flags.remove) return remove('specialists', flags.remove, flags);
  if (flags.init) {
    await writeNew(flags.init, SPECIALIST_TEMPLATE);
    return answer(
      flags,
      { path: flags.init },
      `Wrote ${flags.init}. Fill it in, then: legwork task specialists --add "${flags.init}"\n`,
    );
  }
  const file = flags.add
    ? await readIfFile(flags.add, (bytes) => ({ markdown: taskText(bytes).replace(/\r\n?/g, '\n') }))
    : undefined;
  if (flags.add && !file) throw new InvalidInput(`There is no file at ${flags.add}.`);

  return inRepository(flags, async (api, path) => {
    const name = encodeURIComponent(basename(file?.path ?? '').replace(/\.\w+$/, ''));
    if (file) await api.send('PUT', `${path}/specialists/${name}`, { markdown: file.markdown }, Specialist);
    const { specialists: all } = await stateOf(api, path);
    return answer(
      flags,
      { specialists: all },
      table([['SPECIALIST', 'TRIGGERS'], ...all.map(({ id, triggers }) => [id, triggers.join(', ')])]),
    );
  });
}

export function learnings(_: undefined, flags: Flags): Promise<number> {
  if (flags.remove) return remove('learnings', flags.remove, flags);
  return inRepository(flags, async (api, path) => {
    const { learnings: all } = await stateOf(api, path);
    return answer(
      flags,
      { learnings: all },
      table([
        ['LEARNING', 'ROLE', 'FROM', 'LESSON'],
        ...all.map(({ id, role, task, lesson }) => [id, role, task, oneLine(lesson)]),
      ]),
    );
  });
}
