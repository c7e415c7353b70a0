import type { Command } from 'commander';
import { act, repeatable } from './wiring.ts';

const specs = (): Promise<typeof import('../commands/spec.ts')> => import('../commands/spec.ts');
const projects = (): Promise<typeof import('../commands/projects.ts')> => import('../commands/projects.ts');

export function addSpecCommands(program: Command): void {
  program
    .command('spec')
    .description('turn an idea into requirements, an architecture and tasks')
    .argument('<idea-or-file...>')
    .option('--project <slug>', "the project's name (default: from the idea)")
    .option('--if-exists <choice>', 'refine, archive or new (default: ask)')
    .addOption(repeatable('--docs <path>', 'notes, or the folder of an existing codebase'))
    .option('--research <run>', 'a research run to build on')
    .option('--max-usd <dollars>', "the run's cost cap")
    .option('--out <folder>', 'export to docs/projects/SLUG/ in this folder')
    .option('--dry-run', 'print the options and a cost estimate, and start nothing')
    .action(act(async () => (await specs()).spec));

  program
    .command('ask')
    .description('route plain words to research or to a spec')
    .argument('<text...>')
    .addOption(repeatable('--docs <path>', 'a document or a folder of them'))
    .option('--max-usd <dollars>', "the run's cost cap")
    .option('--dry-run', 'print the route that the rules give, and start nothing')
    .action(act(async () => (await specs()).ask));

  program
    .command('check')
    .description('check the structure of a Legwork, Kiro or spec-kit spec, without a model')
    .argument('<folder>')
    .action(act(async () => (await import('../commands/check.ts')).check));

  const project = program
    .command('projects')
    .description('list spec projects, and work with their versions and archives');
  project
    .command('list', { isDefault: true })
    .description('list projects')
    .action(act(async () => (await projects()).list));
  project
    .command('versions')
    .description("list a project's versions")
    .argument('<slug>')
    .action(act(async () => (await projects()).versions));
  project
    .command('show')
    .description("print a project's documents")
    .argument('<slug>')
    .option('--at <version>', 'an earlier version', 'latest')
    .option('--file <path>', 'one document, such as tasks.md')
    .action(act(async () => (await projects()).show));
  project
    .command('diff')
    .description('print what a version changed')
    .argument('<slug>')
    .option('--at <version>', 'an earlier version', 'latest')
    .action(act(async () => (await projects()).diff));
  project
    .command('export')
    .description('write docs/projects/SLUG/ into a folder, keeping any edits')
    .argument('<slug>')
    .argument('[folder]', 'the root to write under', '.')
    .option('--at <version>', 'an earlier version', 'latest')
    .action(act(async () => (await projects()).exportProject));
  project
    .command('finish')
    .description('mark tasks as done')
    .argument('<slug>')
    .argument('<task...>')
    .action(act(async () => (await projects()).finish));
  project
    .command('archive')
    .description('archive the present version')
    .argument('<slug>')
    .action(act(async () => (await projects()).archive));
  project
    .command('archives')
    .description('list archives, and check their hashes')
    .argument('<slug>')
    .action(act(async () => (await projects()).archives));
  project
    .command('restore')
    .description('archive the present version, then bring an archive back')
    .argument('<slug>')
    .argument('<archive>')
    .action(act(async () => (await projects()).restore));
}
