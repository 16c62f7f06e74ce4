const MINUTE = 60;
const HOUR = 60 * MINUTE;
export const MEGABYTE = 1024 * 1024;

/** What applies when neither the card, its profile nor the config says otherwise. Times are in seconds. */
export const DEFAULTS = {
  port: 4747,
  workers: 8,
  tools: 8,
  /** A share of the machine's memory, or of its cgroup's limit. */
  freeMemoryShare: 0.1,
  /** The smaller of the two limits applies. */
  freeDiskBytes: 1024 * MEGABYTE,
  freeDiskShare: 0.1,
  requestsPerMinute: 30_000,
  agentAttempts: 2,
  commandAttempts: 1,
  timeout: HOUR,
  agentStall: 10 * MINUTE,
  estimate: MINUTE,
  maxTurns: 40,
  lease: MINUTE,
  /** The longest that a machine of a queue may be silent. */
  heartbeat: 30,
  rounds: 3,
  maxDepth: 2,
  maxBatch: 50,
  maxCards: 500,
  cardTokens: 5_000_000,
  /** The longest that an endpoint may be silent, from the moment a request is sent. */
  requestTimeout: 5 * MINUTE,
} as const;

/** Where a board is, for a link that is made with no server to ask. */
export const USUAL_URL = `http://127.0.0.1:${DEFAULTS.port}`;

/** Limits that keep work from going on for ever. Reaching one is always shown, and a retry starts the count again. */
export const BOUNDS = {
  interruptions: 10,
  /** The limit on deferrals that have no known end. */
  deferralSeconds: 24 * HOUR,
  longestPauseSeconds: 15 * MINUTE,
  conflicts: 20,
  failuresAlike: 3,
  permissionHoldSeconds: 10 * MINUTE,
  waitSeconds: 24 * HOUR,
} as const;

/** Input past these sizes is refused. */
export const SIZES = {
  cardsPerSwarm: 100_000,
  phasesPerSwarm: 1_000,
  keyCharacters: 200,
  urlCharacters: 2000,
  titleCharacters: 1_000,
  requestBytes: 64 * MEGABYTE,
  yamlCharacters: 16 * MEGABYTE,
  importBytes: 64 * MEGABYTE,
  yamlTokens: 2_000_000,
  jsonContainers: 2_000_000,
  jsonDepth: 1_000,
  importedDependencies: 1_000_000,
  handoffBytes: 4 * MEGABYTE,
  dataDepth: 200,
  globsPerCard: 200,
  diffBytes: 4 * MEGABYTE,
  /** The limit on one file's patch in a diff of many files. A file that is requested alone may use the whole diff's limit. */
  fileDiffBytes: MEGABYTE,
  artifactsPerHandoff: 1_000,
  artifactBytes: 512 * MEGABYTE,
  attachmentsPerCard: 20,
  attachmentBytes: 25 * MEGABYTE,
  fileNameCharacters: 255,
  transcriptBytes: 16 * MEGABYTE,
  /** Node cannot open a larger file as a blob. */
  backupDownloadBytes: 2047 * MEGABYTE,
} as const;

export function inMegabytes(bytes: number): string {
  return `${Math.ceil(bytes / MEGABYTE)} MB`;
}

export const IMPORT_TOO_LARGE = `The file is over ${inMegabytes(SIZES.importBytes)}, the limit for an import. Split it into several.`;
