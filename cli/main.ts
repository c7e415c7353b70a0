import { Command, CommanderError, Option } from 'commander';
import packageJson from '../package.json' with { type: 'json' };
import { ExitCode, reportError } from './exit.ts';

// Commands load when they run, so that --help does not wait for the runtime.
const research = (): Promise<typeof import('./commands/research.ts')> => import('./commands/research.ts');
const runs = (): Promise<typeof import('./commands/runs.ts')> => import('./commands/runs.ts');
const records = (): Promise<typeof import('./commands/records.ts')> => import('./commands/records.ts');
const specs = (): Promise<typeof import('./commands/spec.ts')> => import('./commands/spec.ts');
const projects = (): Promise<typeof import('./commands/projects.ts')> => import('./commands/projects.ts');
const local = (): Promise<typeof import('./commands/local.ts')> => import('./commands/local.ts');

function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);
}

const program = new Command('legwork')
  .description('Turns a question into a report with checked citations, and an idea into a gated specification.')
  .version(packageJson.version)
  .option('--json', 'print the result as JSON')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride()
  .addHelpText(
    'after',
    '\nSet ANTHROPIC_API_KEY to research the web, and LEGWORK_URL and LEGWORK_TOKEN to use a deployed API.',
  );

let exitCode: number = ExitCode.success;

/** Runs a command with its arguments and all its options, and keeps its exit code. */
function act<Argument, Options>(load: () => Promise<(argument: Argument, options: Options) => Promise<number>>) {
  return async function (this: Command): Promise<void> {
    exitCode = await (await load())(
      this.processedArgs.length > 1 ? this.processedArgs : this.processedArgs[0],
      this.optsWithGlobals() as Options,
    );
  };
}

program
  .command('research')
  .description('research a question, or run a task file and append the report to it')
  .argument('<topic-or-file...>')
  .addOption(repeatable('--docs <path>', 'a document or a folder of them'))
  .addOption(repeatable('--url <url>', 'a page to read'))
  .option('--depth <depth>', 'moderate (default) or deep')
  .option('--strategy <strategy>', 'scout (default) or direct')
  .addOption(repeatable('--goal <goal>', 'understand (default), compare, market, implement, decide, or your own'))
  .option('--geography <place>', 'where the question applies (default: global)')
  .option('--context <text>', 'who is asking and why')
  .option('--sources <mode>', 'cited (default) or none')
  .addOption(repeatable('--ai <name>', 'also ask chatgpt, gemini or grok'))
  .option('--no-web', 'use only the given documents and URLs')
  .addOption(repeatable('--allow-domain <domain>', 'search only these domains'))
  .addOption(repeatable('--block-domain <domain>', 'never use these domains'))
  .option('--since <date>', 'leave out pages published before this day (YYYY-MM-DD)')
  .option('--until <date>', 'leave out pages published after this day')
  .option('--max-usd <dollars>', "the run's cost cap")
  .option('--google-doc', 'also export to a Google Doc')
  .addOption(repeatable('--export <format>', 'also save as html, docx or bundle'))
  .option('--out <file>', 'write the report to a file')
  .option('--force', 'run a task file that already holds a report')
  .option('--dry-run', 'print the options and a cost estimate, and start nothing')
  .action(act(async () => (await research()).research));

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
  .action(act(async () => (await import('./commands/check.ts')).check));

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

program
  .command('answer')
  .description("answer a run's question, and follow it on")
  .argument('<run>')
  .argument('<choice>')
  .option('--guidance <text>', 'what a refinement should change')
  .option('--max-usd <dollars>', 'a new cost cap for the whole run')
  .option('--out <path>', "a report's file, or the folder to export a spec into")
  .action(act(async () => (await runs()).answer));

program
  .command('runs')
  .description('list runs, newest first')
  .option('--limit <count>', 'how many to list', '20')
  .option('--cursor <cursor>', 'continue an earlier list')
  .action(act(async () => (await runs()).listRuns));

program
  .command('show')
  .description("print a run's report, with its status and cost")
  .argument('<run>')
  .option('--cost', 'print the cost by agent and by model')
  .option('--artifacts', "list the run's files")
  .option('--artifact <name>', 'print one of them')
  .option('--out <file>', 'write to a file')
  .action(act(async () => (await runs()).show));

program
  .command('audit')
  .description("print a run's audit trail")
  .argument('<run>')
  .option('--jsonl', 'print JSON Lines')
  .action(act(async () => (await records()).audit));

program
  .command('verify')
  .description('recheck a run or an exported bundle against its seal, offline and without a model')
  .argument('<run-or-bundle>')
  .option('--seal <digest>', 'the digest that it must have, from the notification')
  .action(act(async () => (await records()).verifyRun));

program
  .command('export')
  .description('save a run as HTML, Word or a bundle')
  .argument('<run>')
  .option('--format <format>', 'html, docx or bundle (default: from --out, else bundle)')
  .option('--out <file>', 'where to save it')
  .action(act(async () => (await records()).exportRun));

program
  .command('resume')
  .description('finish a failed, partial or cancelled run, without paying for finished work again')
  .argument('<run>')
  .option('--max-usd <dollars>', 'a new cost cap for the whole run')
  .option('--append <task-file>', 'append the report to a task file')
  .option('--out <file>', 'write the report to a file')
  .action(act(async () => (await runs()).resume));

program
  .command('cancel')
  .description('stop a run; no new model call starts')
  .argument('<run>')
  .action(act(async () => (await runs()).cancel));

program
  .command('init')
  .description('write a task file to fill in')
  .argument('[file]', 'where to write it', 'research-task.md')
  .option('--topic <topic>', 'the question')
  .action(act(async () => (await local()).init));

program
  .command('serve')
  .description('run the HTTP API on this machine, and watch the inbox folder')
  .option('--port <port>', 'the port on 127.0.0.1', '4870')
  .action(act(async () => (await local()).serve));

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) exitCode = error.exitCode === 0 ? ExitCode.success : ExitCode.badInput;
  else exitCode = reportError(error, program.opts().json === true);
}
// Exiting once the output has drained spares the wait for idle connections and timers.
process.stdout.write('', () => process.stderr.write('', () => process.exit(exitCode)));
