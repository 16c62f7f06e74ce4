/** All that Temporal's history ever holds of a run. */
export interface Delivery {
  runId: string;
  heartbeat: number;
}

export const WORKFLOW = "musterRun";
export const ACTIVITY = "hostRun";

/**
 * Temporal bundles this by itself, to run it in a sandbox of its own. A retry only delivers the run again: once a machine
 * has claimed it, the board refuses every other, and whether the card runs again is the board's decision.
 */
export const WORKFLOW_SOURCE = `
import { proxyActivities } from "@temporalio/workflow";

export function ${WORKFLOW}(delivery) {
  return proxyActivities({
    startToCloseTimeout: "365 days",
    heartbeatTimeout: delivery.heartbeat * 1000,
    retry: { initialInterval: 100, maximumInterval: 1000, maximumAttempts: 20 },
  }).${ACTIVITY}(delivery);
}
`;
