import { existsSync } from "node:fs";
import { join } from "node:path";

/**
 * The folders and files that `npm test` runs. Together with its other checks they must take under five minutes on two
 * cores. Every other test, and so each new folder or spec, runs only in `npm run test:all`.
 */
const QUICK = [
  "e2e/card.spec.ts",
  "e2e/drag.spec.ts",
  "e2e/journeys.spec.ts",
  "test/agent",
  "test/cli/cards.test.ts",
  "test/cli/run.test.ts",
  "test/config/config.test.ts",
  "test/dispatcher",
  "test/docs",
  "test/http/access.test.ts",
  "test/http/api.test.ts",
  "test/http/events.test.ts",
  "test/http/roles.test.ts",
  "test/hybrid/waits.test.ts",
  "test/plan",
  "test/sandbox/defaults.test.ts",
  "test/sandbox/git.test.ts",
  "test/secrets",
  "test/store",
  "test/trust/checks.test.ts",
  "test/trust/landing.test.ts",
  "test/trust/merge-queue.test.ts",
  "test/trust/review.test.ts",
  "test/trust/stages.test.ts",
  "test/trust/worktrees.test.ts",
  "test/upkeep/migrations.test.ts",
  "test/workers/command.test.ts",
  "test/workers/gauges.test.ts",
];

for (const path of QUICK) {
  if (!existsSync(join(import.meta.dirname, "..", path)))
    throw new Error(`test/parts.ts lists ${path}, which is gone.`);
}

/**
 * The globs of the tests to run and to leave out, among the files of a folder that match a pattern. All of them run,
 * unless scripts/test.js has set MUSTER_TESTS to "quick" or "slow".
 */
export function testsIn(folder: string, pattern: string): { include: string[]; exclude: string[] } {
  const listed = QUICK.filter((path) => path.startsWith(`${folder}/`));
  const quick = listed.map((path) => (path.endsWith(".ts") ? path : `${path}/**/${pattern}`));
  const part = process.env.MUSTER_TESTS;
  return { include: part === "quick" ? quick : [`${folder}/**/${pattern}`], exclude: part === "slow" ? quick : [] };
}
