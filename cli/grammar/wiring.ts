import { type Command, Option } from 'commander';

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);
}

/** Loads a command only when it runs, so that --help does not wait for the runtime, and keeps its exit code. */
export function act<Argument, Options>(
  load: () => Promise<(argument: Argument, options: Options) => Promise<number>>,
): (this: Command) => Promise<void> {
  return async function (this: Command): Promise<void> {
    const command = await load();
    const argument = this.processedArgs.length > 1 ? this.processedArgs : this.processedArgs[0];
    process.exitCode = await command(argument, this.optsWithGlobals() as Options);
  };
}
