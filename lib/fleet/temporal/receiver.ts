import type { TemporalConfig } from "../../board/config";
import { messageOf } from "../../board/refusal";
import { pause, systemClock, withTimeout } from "../../system/clock";
import type { Home } from "../../system/home";
import { namespaceOf, TemporalConnection } from "./connection";
import type { WorkflowTask } from "./sdk";
import { DELIVERED, PASSED_ON, runsIn, WORKFLOW } from "./workflow";

interface ReceiverOptions {
  settings: TemporalConfig;
  queue: string;
  identity: string;
  home: Home;
  env: NodeJS.ProcessEnv;
  untilRoom(signal: AbortSignal): Promise<void>;
  /** Resolves once the board has answered the claim. It gives false if the run may still need another machine. */
  claim(runId: string): Promise<boolean>;
  log(line: string): void;
}

/** Temporal answers a poll that finds nothing after a minute. */
const POLL_MS = 70_000;
const TRY_AGAIN_MS = 1000;
/** A machine that has passed runs on lets the others ask first. */
const STAND_BACK_MS = 100;

/** A worker's side of Temporal. It has one poll open, and only while it has room, so the machines of a queue take turns. */
export class Receiver {
  private readonly connection: TemporalConnection;
  private trouble?: string;

  constructor(private readonly options: ReceiverOptions) {
    // The SDK's own retries cannot be cancelled, and would keep a poll open on a machine that is draining.
    this.connection = new TemporalConnection(options.home, options.env, { interceptors: [] });
  }

  probe(): Promise<void> {
    return this.connection.probe(this.options.settings);
  }

  /** Resolves once `signal` has fired and no claim is on its way. It waits for a Temporal that is down. */
  async receive(signal: AbortSignal): Promise<void> {
    const { untilRoom } = this.options;
    for (await untilRoom(signal); !signal.aborted; await untilRoom(signal)) {
      const task = await this.poll(signal);
      if (task?.workflowType?.name !== WORKFLOW) continue;
      const isDelivered = await this.claimAll(runsIn(task));
      this.answer(task, isDelivered ? DELIVERED : PASSED_ON);
      if (!isDelivered) await pause(systemClock, STAND_BACK_MS, signal);
    }
  }

  private async claimAll(runIds: string[]): Promise<boolean> {
    const { claim } = this.options;
    const settled = await Promise.all(runIds.map(claim));
    // Runs that were passed on come with those that another machine took, which may have held the only places just now.
    for (const runId of runIds.filter((_, at) => !settled[at])) if (!(await claim(runId))) return false;
    return true;
  }

  /** Gives nothing, after a pause, if it failed. */
  private async poll(signal: AbortSignal): Promise<WorkflowTask | undefined> {
    const { settings, queue, identity, log } = this.options;
    const request = { namespace: namespaceOf(settings), taskQueue: { name: queue }, identity };
    try {
      // The SDK never stops listening to a signal, so each poll has its own.
      const task = await withTimeout(systemClock, POLL_MS, [signal], (stop) =>
        this.connection.call(settings, POLL_MS, ({ connection, workflowService }) =>
          connection.withAbortSignal(stop, () => workflowService.pollWorkflowTaskQueue(request)),
        ),
      );
      if (this.trouble) log("Temporal answers again.");
      this.trouble = undefined;
      return task;
    } catch (error) {
      if (!this.trouble && !signal.aborted) log(`${messageOf(error)} Trying again.`);
      this.trouble = messageOf(error);
      await pause(systemClock, TRY_AGAIN_MS, signal);
      return undefined;
    }
  }

  /** If the answer is lost, Temporal delivers the runs again, and the board refuses those that are claimed. */
  private answer({ taskToken }: WorkflowTask, answer: object): void {
    const { settings, identity } = this.options;
    const request = { namespace: namespaceOf(settings), identity, taskToken, ...answer };
    this.connection
      .call(settings, POLL_MS, ({ workflowService }) =>
        workflowService.respondWorkflowTaskCompleted(request).catch(() => {}),
      )
      .catch(() => {});
  }
}
