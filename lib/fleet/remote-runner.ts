import type { Outcome } from "../board/run";
import type { Job, Runner } from "../runners/runner";
import type { RemoteSite } from "./remote-site";

/**
 * Has a run done on a machine of its queue. A command runs there whole. An agent's talk is held by the runner of its
 * kind, on the board, where its gateway, its tools for the board and its saved conversation are.
 */
export class RemoteRunner implements Runner {
  constructor(
    private readonly site: RemoteSite,
    private readonly ofItsKind: Runner,
  ) {}

  async run(job: Job): Promise<Outcome> {
    const { site } = this;
    try {
      await site.reach();
      if (job.signal.aborted) return { kind: "cancelled" };
      return await (job.run.profile.kind === "command" ? site.runCommand() : this.ofItsKind.run(job));
    } finally {
      if (job.signal.aborted) await site.halt();
    }
  }
}
