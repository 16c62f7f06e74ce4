import type { TemporalConfig } from "../../board/config";
import { CALL_MS, TemporalConnection } from "./connection";
import { WORKFLOW } from "./workflow";

interface Delivery {
  runIds: string[];
  queue: string;
  /** Temporal drops it after this long. A run that is delivered when it is no longer wanted cannot be claimed. */
  lifeMs: number;
}

/** A frozen machine's poll may swallow a delivery. After this long, Temporal offers it to another. */
const ANSWER_MS = 5000;

/** The board's side of Temporal: one workflow for each delivery, with the id of its first run as its own. */
export class Sender extends TemporalConnection {
  /** Does nothing if the delivery is on its way already. */
  async send({ runIds, queue, lifeMs }: Delivery, settings: TemporalConfig): Promise<void> {
    const options = {
      workflowId: runIds[0],
      taskQueue: queue,
      args: [runIds],
      workflowIdConflictPolicy: "USE_EXISTING",
      workflowExecutionTimeout: lifeMs,
      workflowTaskTimeout: ANSWER_MS,
    };
    await this.call(settings, CALL_MS, (client) => client.workflow.start(WORKFLOW, options));
  }
}
