import type { Command } from 'commander';
import { act, repeatable } from './wiring.ts';

const tasks = (): Promise<typeof import('../commands/task.ts')> => import('../commands/task.ts');
const queue = (): Promise<typeof import('../commands/task-queue.ts')> => import('../commands/task-queue.ts');
const knowledge = (): Promise<typeof import('../commands/task-knowledge.ts')> =>
  import('../commands/task-knowledge.ts');

export function addTaskCommands(program: Command): void {
  const task = program
    .command('task')
    .description('plan, approve and run changes to a git repository')
    .option('--repo <name>', 'the repository, where there are several');
  const command = (usage: string, description: string): Command => task.command(usage).description(description);

  command('register <name> <url-or-path>', 'register a repository, or replace its settings')
    .requiredOption('--test <command>', 'builds if need be, runs all tests, and prints the name and result of each')
    .option('--setup <command>', 'installs dependencies; the only command with a network')
    .option('--lint <command>', 'runs the linter')
    .option('--base <branch>', 'the branch to merge into (default: main)')
    .option('--no-merge', 'deliver the tested branch without merging it')
    .action(act(async () => (await tasks()).register));
  command('repositories', 'list repositories').action(act(async () => (await tasks()).repositories));

  command('plan <request-or-file-or-ids...>', 'plan a new task, or plan existing ones again')
    .option('--kind <kind>', 'feature, bugfix or refactor (default: from the first word)')
    .addOption(repeatable('--depends-on <id>', 'a task that must be done first, or "none"'))
    .option('--guidance <text>', 'what a revised plan should change')
    .option('--max-usd <dollars>', "the run's cost cap")
    .action(act(async () => (await tasks()).plan));
  command('validate <id>', "run the eight checks of a task's plan against the code").action(
    act(async () => (await tasks()).validate),
  );
  command('import <project>', "turn a spec's tasks into a backlog").action(act(async () => (await tasks()).importSpec));
  command('show <id>', "print a task's plan").action(act(async () => (await tasks()).show));
  command('approve <ids...>', 'approve plans, or let blocked tasks go on').action(
    act(async () => (await tasks()).approve),
  );
  command('skip <id>', 'take a task out of the queue, and keep its branch').action(
    act(async () => (await tasks()).skip),
  );

  command('run', 'run the approved tasks in dependency order')
    .option('--max-usd <dollars>', "each attempt's cost cap")
    .action(act(async () => (await queue()).run));
  command('state', 'show the queue, phases and follow-ups').action(act(async () => (await queue()).state));
  command('follow-up <id> <action>', 'settle a follow-up: task, backlog or dismiss')
    .option('--reason <text>', 'why it is dismissed')
    .action(act(async () => (await tasks()).followUp));
  command('resolve', 'file tasks for branches that conflict with the base; merges nothing').action(
    act(async () => (await tasks()).resolve),
  );

  command('specialists', 'list, add or remove specialists')
    .option('--init <file>', 'write a template')
    .option('--add <file>', 'add or replace one, named after its file')
    .option('--remove <name>', 'remove one')
    .action(act(async () => (await knowledge()).specialists));
  command('learnings', 'list or remove what earlier tasks taught')
    .option('--remove <id>', 'remove one')
    .action(act(async () => (await knowledge()).learnings));
}
