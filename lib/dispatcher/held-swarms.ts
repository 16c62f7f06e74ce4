import type { Actor } from "../board/event";
import type { GroupCommit, Work } from "../store/group-commit";
import { Signal } from "../system/signal";

class MustWait extends Error {
  constructor(readonly swarmId: string) {
    super("The swarm is in the middle of another change.");
  }
}

/** The swarms that are in the middle of a change of many commits. Nothing starts in one, and no caller changes it. */
export class HeldSwarms {
  private readonly ids = new Set<string>();
  private readonly released = new Signal();

  constructor(private readonly commits: GroupCommit) {}

  has(swarmId: string): boolean {
    return this.ids.has(swarmId);
  }

  hold(swarmId: string): void {
    this.ids.add(swarmId);
  }

  release(swarmId: string): void {
    this.ids.delete(swarmId);
    this.commits.schedule();
    this.released.emit();
  }

  /** Work that turns out to change a held swarm is undone, and is done again once that swarm is released. */
  async submit<Result>(actor: Actor, work: Work<Result>): Promise<Result> {
    try {
      return await this.commits.submit(actor, (tx) => {
        const result = work(tx);
        for (const fact of tx.facts) if ("swarmId" in fact && this.has(fact.swarmId)) throw new MustWait(fact.swarmId);
        return result;
      });
    } catch (error) {
      if (!(error instanceof MustWait)) throw error;
      await this.released.until(() => !this.has(error.swarmId));
      return this.submit(actor, work);
    }
  }
}
