import { z } from 'zod';
import { shorten } from '../../../shared/text.ts';
import { ToolError, textOf, type Workspace } from '../workspace/workspace.ts';

export type Tool = {
  description: string;
  input: z.ZodType;
  run: (input: unknown, workspace: Workspace) => string | Promise<string>;
};

export function tool<T>(
  description: string,
  input: z.ZodType<T>,
  run: (input: T, workspace: Workspace) => string | Promise<string>,
): Tool {
  return { description, input, run: (given, workspace) => run(input.parse(given), workspace) };
}

const MOST_LISTED = 300;
const MOST_MATCHES = 80;
const MOST_LINES = 600;
const LONGEST_READ = 40_000;

const Path = z.string().overwrite((path) => path.replace(/^\.\//, ''));
const Folder = z.string().describe('A folder, or "" for the whole repository');

function under(workspace: Workspace, folder: string): string[] {
  const prefix = folder.replace(/^\.(\/|$)|\/$/g, '');
  return [...workspace.files.keys()]
    .filter((path) => !prefix || path === prefix || path.startsWith(`${prefix}/`))
    .sort();
}

function firstOf(lines: string[], most: number): string {
  const more = lines.length > most ? [`(${lines.length - most} more; narrow it down)`] : [];
  return [...lines.slice(0, most), ...more].join('\n') || '(none)';
}

export function listFiles(workspace: Workspace, folder = ''): string {
  const paths = under(workspace, folder);
  if (paths.length <= MOST_LISTED) return firstOf(paths, MOST_LISTED);
  const depth = folder.split('/').filter(Boolean).length + 1;
  const groups = Map.groupBy(paths, (path) => path.split('/').slice(0, depth).join('/'));
  return firstOf(
    [...groups].map(([name, files]) => (files[0] === name ? name : `${name}/ (${files.length} files)`)),
    MOST_LISTED,
  );
}

export const READING_TOOLS: Record<string, Tool> = {
  list_files: tool(
    'Lists the files in a folder. A large one is summarised by subfolder.',
    z.object({ folder: Folder }),
    ({ folder }, workspace) => listFiles(workspace, folder),
  ),

  read_file: tool(
    `Shows up to ${MOST_LINES} numbered lines of a file.`,
    z.object({ path: Path, firstLine: z.int().default(1) }),
    ({ path, firstLine }, workspace) => {
      const numbered = workspace
        .read(path)
        .split('\n')
        .map((line, index) => `${index + 1}\t${line}`);
      return shorten(firstOf(numbered.slice(Math.max(firstLine - 1, 0)), MOST_LINES), LONGEST_READ);
    },
  ),

  search: tool(
    'Finds lines that hold this exact text, in any letter case. It is not a regular expression.',
    z.object({ text: z.string().min(1), folder: Folder }),
    ({ text, folder }, workspace) => {
      const needle = text.toLowerCase();
      const matches = under(workspace, folder).flatMap((path) => {
        const content = textOf(workspace.files, path) ?? '';
        if (!content.toLowerCase().includes(needle)) return [];
        return content
          .split('\n')
          .flatMap((line, index) =>
            line.toLowerCase().includes(needle) ? [`${path}:${index + 1}: ${shorten(line.trim(), 200)}`] : [],
          );
      });
      return firstOf(matches, MOST_MATCHES);
    },
  ),
};

export const WRITING_TOOLS: Record<string, Tool> = {
  write_file: tool(
    'Creates a file, or replaces all of it.',
    z.object({ path: Path, content: z.string() }),
    ({ path, content }, workspace) => {
      workspace.write(path, content);
      return `Wrote ${path}.`;
    },
  ),

  edit_file: tool(
    'Replaces a piece of text that stands exactly once in a file.',
    z.object({ path: Path, old: z.string().min(1), new: z.string() }),
    (edit, workspace) => {
      const text = workspace.read(edit.path);
      const inItsLineEnds = (piece: string): string =>
        text.includes('\r\n') ? piece.replace(/\r?\n/g, '\r\n') : piece;
      const parts = text.split(inItsLineEnds(edit.old));
      if (parts.length !== 2)
        throw new ToolError(`That text stands ${parts.length - 1} times in ${edit.path}. It must stand exactly once.`);
      workspace.write(edit.path, parts.join(inItsLineEnds(edit.new)));
      return `Edited ${edit.path}.`;
    },
  ),

  delete_file: tool('Deletes a file.', z.object({ path: Path }), ({ path }, workspace) => {
    workspace.delete(path);
    return `Deleted ${path}.`;
  }),
};
