import { writeFileSync } from "node:fs";
import { findProfile } from "../board/profile";
import type { Outcome, Run } from "../board/run";
import type { Claimer } from "../operations/live-job";
import type { Job, Runner } from "../runners/runner";
import type { CardNode } from "../scheduler/nodes";
import type { Store } from "../store/store";
import type { Transaction } from "../store/transaction";
import { withFolder } from "../system/files";
import { Signal } from "../system/signal";

interface Request extends Claimer {
  /** The run that has been started for it. */
  runId?: string;
  job?: Job;
}

/**
 * Matches external workers with cards. A worker that is asking is one more kind of capacity, so its card starts by the
 * same path, in the same order and under the same limits as any other.
 */
export class Claims implements Runner {
  private readonly requests = new Set<Request>();
  private readonly changed = new Signal();
  /** Whether a profile is external, by policy, which never changes. */
  private readonly kinds = new Map<string, boolean>();

  constructor(
    private readonly store: Store,
    /** Gives the dispatcher a turn, and resolves after its commit. */
    private readonly turn: () => Promise<void>,
  ) {}

  /** Looks at least once, however soon the wait is stopped. */
  async claim(claimer: Claimer, stopWaiting: AbortSignal): Promise<Job | undefined> {
    const request: Request = { ...claimer };
    this.requests.add(request);
    try {
      do {
        await this.turn();
        await this.changed.until(() => request.runId !== undefined, stopWaiting);
        await this.changed.until(() => request.runId === undefined || request.job !== undefined);
      } while (!request.job && !stopWaiting.aborted);
      return request.job;
    } finally {
      this.requests.delete(request);
    }
  }

  awaitsClaim({ card: { profile }, swarm: { swarm } }: CardNode): boolean {
    return profile !== null && this.isExternal(swarm.policyId, profile) && !this.findRequest(profile, swarm.board);
  }

  /** Call it inside the commit that starts the run, so that one worker is not promised two cards. */
  promise(tx: Transaction, run: Run): void {
    const request = this.findRequest(run.profile.name, this.store.swarms.get(run.swarmId).board);
    if (request) {
      tx.noteClaimer(run.id, request.actor);
      request.runId = run.id;
    }
    this.changed.emit();
  }

  /** The run will not reach a worker, or is over. One that was promised it goes back to asking. */
  release(run: Run): void {
    for (const request of this.requests) if (request.runId === run.id && !request.job) request.runId = undefined;
    this.changed.emit();
  }

  /** The work is done elsewhere. Its lease is the run's limit on silence. */
  async run(job: Job): Promise<Outcome> {
    const request = [...this.requests].find(({ runId }) => runId === job.run.id);
    if (request) {
      writeFileSync(withFolder(job.files.claimed), "");
      request.job = job;
      job.notice(`Claimed by ${request.actor.name}.`);
      this.changed.emit();
    }
    await job.board.concluded.until(() => job.board.outcome !== undefined, job.signal);
    return job.board.outcome ?? { kind: "cancelled" };
  }

  private findRequest(profile: string | null, board: string): Request | undefined {
    return [...this.requests].find((each) => !each.runId && each.profile === profile && each.takes(board));
  }

  private isExternal(policyId: string | null, profile: string): boolean {
    const key = `${policyId}/${profile}`;
    if (!this.kinds.has(key)) {
      const policy = this.store.policies.get(policyId);
      this.kinds.set(key, policy !== undefined && findProfile(policy, profile)?.kind === "external");
    }
    return this.kinds.get(key) === true;
  }
}
