import type { Graph } from "../scheduler/graph";
import type { Store } from "../store/store";
import { inSlices } from "../system/slices";

/** Nothing changes on the shelf, so the graph of a swarm that is about to come back can be built first, a slice at a time. */
export class ReadAhead {
  /** By swarm. One that is still being built is undefined. */
  private readonly graphs = new Map<string, Graph | undefined>();

  constructor(
    private readonly store: Store,
    private readonly current: () => Graph,
  ) {}

  async before<Result>(swarmId: string, unshelve: () => Promise<Result>): Promise<Result> {
    if (this.store.shelf.titleOf(swarmId) === undefined) return unshelve();
    try {
      this.graphs.set(swarmId, undefined);
      const graph = await inSlices(this.current().prepare([this.store.graphs.paged(swarmId)]));
      if (this.graphs.has(swarmId)) this.graphs.set(swarmId, graph);
      return await unshelve();
    } finally {
      this.graphs.delete(swarmId);
    }
  }

  /** Call it whenever a swarm is reshaped, since that outdates what was read of it. */
  take(swarmId: string): Graph | undefined {
    const graph = this.graphs.get(swarmId);
    this.graphs.delete(swarmId);
    return graph;
  }
}
