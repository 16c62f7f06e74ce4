import { type Actor, DISPATCHER } from "../board/event";
import type { Swarm } from "../board/swarm";
import type { Fact, PagedGraph } from "../scheduler/facts";
import type { Graph } from "../scheduler/graph";
import type { Scheduler } from "../scheduler/scheduler";
import type { CommitObserver, GroupCommit } from "../store/group-commit";
import type { InputLists } from "../store/input-lists";
import type { Store } from "../store/store";
import { inSlices } from "../system/slices";
import type { HeldSwarms } from "./held-swarms";

interface Host extends CommitObserver {
  readonly scheduler: Scheduler;
  readonly commits: GroupCommit;
  readonly inputLists: InputLists;
  readonly held: HeldSwarms;
  serve(swarmId: string): void;
}

interface Prepared {
  graph: Graph;
  live: PagedGraph["live"];
}

/** The dispatcher's side of a change that another thread makes. It lends the turn to write, and takes in the result by slices. */
export class GuestWriter {
  /** Its change is on disk, so the thread must be left to give its answer. */
  hasCommitted = false;
  private hasTurn = false;
  private readonly held: string[] = [];
  /** Swarms that are staged, as the scheduler will have them. */
  private prepared?: Prepared;

  constructor(
    private readonly host: Host,
    private readonly store: Store,
    private readonly actor: Actor,
  ) {}

  /** Throws if the database is damaged or locked. */
  takeTurn(): void {
    this.store.atomically(() => {});
    this.host.commits.pause();
    this.hasTurn = true;
  }

  endTurn(): void {
    this.hasTurn = false;
    this.host.commits.resume();
  }

  hold(swarmId: string): boolean {
    if (this.held.includes(swarmId)) return false;
    this.held.push(swarmId);
    this.host.held.hold(swarmId);
    return true;
  }

  /** Call it when the change has ended, however it did. */
  release(): void {
    for (const swarmId of this.held.splice(0)) this.host.held.release(swarmId);
  }

  async staged(swarms: Swarm[]): Promise<void> {
    this.prepared = await this.prepare(swarms.map((swarm) => ({ ...this.store.graphs.paged(swarm.id), swarm })));
  }

  /** Takes in the staged swarms, which are now published, and reads these others afresh. */
  async published(unread: string[]): Promise<void> {
    const { graphs } = this.store;
    const { prepared } = this;
    [this.hasCommitted, this.prepared] = [true, undefined];
    await this.orRebuild(async () => {
      if (prepared) this.adopt(prepared);
      const scheduled = new Set(unread.filter(graphs.isScheduled));
      for (const id of unread) if (!scheduled.has(id)) this.host.scheduler.drop(id);
      this.adopt(await this.prepare([...scheduled].map(graphs.paged)));
      this.host.inputLists.forget();
    });
  }

  /** The scheduler needs only the first, since it has read the swarms that the second are about. */
  async hear(news: Fact[], all: Fact[]): Promise<void> {
    await this.orRebuild(async () => this.host.applied(news, this.actor));
    this.host.committed(all);
  }

  async discard(swarmIds: string[]): Promise<void> {
    this.prepared = undefined;
    await discardStaged(swarmIds, this.host);
  }

  /** The thread has ended in the middle of its work. If that was in a turn, nobody knows how far it had got. */
  async abandon(cause: unknown, isClosing: boolean): Promise<void> {
    if (this.hasTurn) {
      this.host.rolledBack(cause, true);
      this.endTurn();
    }
    if (!isClosing) await this.discard(this.store.staging.ids());
  }

  /** The change is made, whatever goes wrong in following it. */
  private orRebuild(follow: () => Promise<void>): Promise<void> {
    return follow().catch((error) => this.host.rolledBack(error, true));
  }

  private async prepare(graphs: PagedGraph[]): Promise<Prepared> {
    const graph = await inSlices(this.host.scheduler.graph.prepare(graphs));
    return { graph, live: graphs.flatMap(({ live }) => live) };
  }

  private adopt({ graph, live }: Prepared): void {
    for (const id of graph.swarms.keys()) this.host.serve(id);
    this.host.scheduler.adopt(graph, live);
  }
}

export async function discardStaged(swarmIds: string[], { commits }: Pick<Host, "commits">): Promise<void> {
  for (const id of swarmIds) while (await commits.submit(DISPATCHER, ({ write }) => write.staging.removeSome(id)));
}
