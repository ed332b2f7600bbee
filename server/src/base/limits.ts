/** Bounds on input, far above real use. docs/limits.md lists them for users. */
export const LIMITS = {
  fileBytes: 2 * 1024 * 1024,
  /** An agent's state file grows with use. */
  stateFileBytes: 64 * 1024 * 1024,
  frontmatterChars: 32 * 1024,
  yamlDepth: 64,
  yamlAliases: 100,
  folderDepth: 32,
  /** Below one of an agent's folders of skills. */
  searchedFolders: 50_000,
  traceBytes: 1024 * 1024 * 1024,
  /** One JSON value must fit in memory: a line of JSON Lines, or a whole JSON file. */
  traceValueChars: 48 * 1024 * 1024,
  /** A larger file, or a further one in a diff of this length, is named without its lines. */
  diffedFileBytes: 512 * 1024,
  diffChars: 2 * 1024 * 1024,
  yamlTokens: 700_000,
  /** For an eval run, which stages a skill from memory. */
  copiedFileBytes: 100 * 1024 * 1024,
  findingsPerRule: 50,
  /** If many files have the same mistake, at most this many get a warning. The others get an info. */
  warningsPerDecision: 3,
  /** A longer Python script is not parsed. */
  scriptChars: 200_000,
  commandChars: 10_000,
  commandSeconds: 10,
  commandOutputChars: 30_000,
} as const;
