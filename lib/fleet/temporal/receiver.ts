import type { TemporalConfig } from "../../board/config";
import type { Home } from "../../system/home";
import type { Semaphore } from "../../system/semaphore";
import { connectionOptions, temporalTrouble } from "./connection";
import { type ActivityPackage, loadSdk, type TemporalWorker } from "./sdk";
import { ACTIVITY, bundleWorkflow, type Delivery } from "./workflow";

interface ReceiverOptions {
  settings: TemporalConfig;
  queue: string;
  identity: string;
  home: Home;
  env: NodeJS.ProcessEnv;
  /** Temporal is asked for a run only while one of these is free. */
  slots: Semaphore;
  /** Resolves when the run is over. If it rejects, Temporal delivers the run again, perhaps to another machine. */
  host(runId: string): Promise<string>;
  log(line: string): void;
}

const BEATS_PER_TIMEOUT = 4;
const WORKFLOW_TASKS = 8;

/** A worker's side of Temporal. */
export async function openReceiver(options: ReceiverOptions): Promise<TemporalWorker> {
  const { settings, home, slots } = options;
  const { sdk, beside } = loadSdk("worker", home);
  const { Context } = beside("@temporalio/activity") as ActivityPackage;
  const logger = new sdk.DefaultLogger("ERROR", ({ message }) => options.log(`Temporal: ${message}`));
  const logging = { filter: { core: "ERROR", other: "ERROR" }, forward: {} };
  // The SDK would otherwise answer SIGTERM by itself.
  sdk.Runtime.install({ logger, shutdownSignals: [], telemetryOptions: { logging } });

  /** Temporal's own verdict on the activity is ignored: after an outage it times out runs that are healthy. */
  function hostRun({ runId, heartbeat }: Delivery): Promise<string> {
    const context = Context.current();
    const timer = setInterval(() => context.heartbeat(), (heartbeat * 1000) / BEATS_PER_TIMEOUT);
    return options.host(runId).finally(() => clearInterval(timer));
  }

  const code = await bundleWorkflow(home, logger);
  const fixed = (numSlots: number) => ({ type: "fixed-size", numSlots });
  const access = connectionOptions(settings, home, options.env);
  try {
    return await sdk.Worker.create({
      connection: await sdk.NativeConnection.connect(access),
      namespace: settings.namespace,
      taskQueue: options.queue,
      identity: options.identity,
      activities: { [ACTIVITY]: hostRun },
      workflowBundle: { code },
      // A workflow that is cached goes back to the same worker, and would wait for one that has died.
      maxCachedWorkflows: 0,
      tuner: {
        workflowTaskSlotSupplier: fixed(WORKFLOW_TASKS),
        localActivityTaskSlotSupplier: fixed(1),
        nexusTaskSlotSupplier: fixed(1),
        activityTaskSlotSupplier: {
          type: "custom",
          reserveSlot: async (_: unknown, signal: AbortSignal) => ({ release: await slots.acquire(signal) }),
          tryReserveSlot: () => null,
          markSlotUsed() {},
          releaseSlot: ({ permit }: { permit: { release(): void } }) => permit.release(),
        },
      },
    });
  } catch (error) {
    throw temporalTrouble(settings, error);
  }
}
