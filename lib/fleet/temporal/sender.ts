import type { TemporalConfig } from "../../board/config";
import type { Home } from "../../system/home";
import { unlessAborted } from "../../system/unless-aborted";
import { connectionOptions, temporalTrouble } from "./connection";
import { type Client, loadSdk } from "./sdk";
import { type Delivery, WORKFLOW } from "./workflow";

const CALL_MS = 5000;

/** The board's side of Temporal: one workflow for each run, with the run's id as its own. */
export class Sender {
  private current?: { settings: TemporalConfig; client: Client };

  constructor(
    private readonly home: Home,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  /** Does nothing if the run is on its way already. Resolves early if `signal` fires. */
  async send({ queue, ...delivery }: Delivery & { queue: string }, settings: TemporalConfig, signal: AbortSignal) {
    const options = {
      workflowId: delivery.runId,
      taskQueue: queue,
      args: [delivery],
      workflowIdConflictPolicy: "USE_EXISTING",
    };
    const sent = this.call(settings, (client) => client.workflow.start(WORKFLOW, options));
    await unlessAborted(sent, signal);
  }

  /** Only tidies up: a run that is delivered after all cannot be claimed. */
  recall(runId: string): void {
    const handle = this.current?.client.workflow.getHandle(runId);
    handle?.terminate("The board no longer wants this run.").catch(() => {});
  }

  /** Throws, saying why, unless Temporal answers and has the namespace. */
  async probe(settings: TemporalConfig): Promise<void> {
    const namespace = settings.namespace ?? "default";
    await this.call(settings, (client) => client.workflowService.describeNamespace({ namespace }));
  }

  close(): void {
    this.current?.client.connection.close().catch(() => {});
    this.current = undefined;
  }

  private async call(settings: TemporalConfig, work: (client: Client) => Promise<unknown>): Promise<void> {
    const client = this.clientFor(settings);
    try {
      await client.connection.withDeadline(Date.now() + CALL_MS, () => work(client));
    } catch (error) {
      // A connection that has failed waits ever longer before it tries again, up to minutes. A new one tries at once.
      if (this.current?.client === client) this.close();
      throw temporalTrouble(settings, error);
    }
  }

  private clientFor(settings: TemporalConfig): Client {
    if (this.current?.settings === settings) return this.current.client;
    this.close();
    const { sdk } = loadSdk("client", this.home);
    const connection = sdk.Connection.lazy(connectionOptions(settings, this.home, this.env));
    this.current = { settings, client: new sdk.Client({ connection, namespace: settings.namespace ?? "default" }) };
    return this.current.client;
  }
}
