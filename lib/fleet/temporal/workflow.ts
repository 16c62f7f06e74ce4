import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { readTextIfPresent, writePrivateFile } from "../../system/files";
import type { Home } from "../../system/home";
import { sha256 } from "../../system/ids";
import { loadSdk } from "./sdk";

/** All that Temporal's history ever holds of a run. */
export interface Delivery {
  runId: string;
  heartbeat: number;
}

export const WORKFLOW = "musterRun";
export const ACTIVITY = "hostRun";

/**
 * Temporal runs this in a sandbox of its own. A retry only delivers the run again: once a machine
 * has claimed it, the board refuses every other, and whether the card runs again is the board's decision.
 */
const SOURCE = `
import { proxyActivities } from "@temporalio/workflow";

export function ${WORKFLOW}(delivery) {
  return proxyActivities({
    startToCloseTimeout: "365 days",
    heartbeatTimeout: delivery.heartbeat * 1000,
    retry: { initialInterval: 100, maximumInterval: 1000, maximumAttempts: 20 },
  }).${ACTIVITY}(delivery);
}
`;

/** Only the SDK that will run it can bundle it. That takes seconds, so the bundle is kept. */
export async function bundleWorkflow(home: Home, logger: object): Promise<string> {
  const { sdk, beside } = loadSdk("worker", home);
  const { version } = beside("../package.json") as { version: string };
  mkdirSync(home.sdk, { recursive: true });
  // The bundler loses its way in a path that has a link in it.
  const stem = join(realpathSync(home.sdk), `workflow-${sha256(version + SOURCE).slice(0, 12)}`);
  const kept = readTextIfPresent(`${stem}.bundle.js`);
  if (kept) return kept;
  writePrivateFile(`${stem}.mjs`, SOURCE);
  const { code } = await sdk.bundleWorkflowCode({
    workflowsPath: `${stem}.mjs`,
    logger,
    webpackConfigHook(config: { resolve: { modules: string[] } }) {
      config.resolve.modules.push(...(beside.resolve.paths("@temporalio/workflow") ?? []));
      return config;
    },
  });
  writePrivateFile(`${stem}.bundle.js`, code);
  return code;
}
