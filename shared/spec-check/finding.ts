/** An error is a certain defect. A warning is a doubtful one, or work that is not finished yet. */
export type Finding = { severity: 'error' | 'warning'; file: string; line: number; message: string };

/**
 * Keyed by the lower-cased relative path, with forward slashes. `name` is the path as it is on disk, for
 * `Finding.file`, and `text` is decoded but keeps its line ends.
 */
export type SpecFiles = Map<string, { name: string; text: string }>;
