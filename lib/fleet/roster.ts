import { sum } from "../board/lists";
import type { Run } from "../board/run";
import { allowsBoard, allowsProfile } from "../board/token";
import { count } from "../board/words";
import type { MachineView } from "../contract/status";
import type { CheckIn } from "../operations/live-fleet";
import type { Clock } from "../system/clock";

interface Present extends CheckIn {
  since: number;
  cancelAlarm(): void;
}

/** A live run's part of its queue's capacity. It is set aside when the run starts, before any machine has claimed it. */
interface Place {
  run: Run;
  machineId?: string;
}

/** What a run asks of a machine. A token must allow the card's own profile, even for its review. */
export interface Demand {
  queue: string;
  profile: string | null;
  board: string;
}

export interface RosterOptions {
  clock: Clock;
  /** A run that waits for other cards has given up its place. */
  isWaiting(run: Run): boolean;
  onChange(machine: CheckIn, how: "joined" | "changed" | "left" | "silent"): void;
}

/** Which machines serve which queue, and how much room they have. */
export class Roster {
  private readonly machines = new Map<string, Present>();
  private readonly places = new Map<string, Place>();
  /** A check-in may be overtaken on its way by the machine's last word. */
  private readonly gone = new Set<string>();

  constructor(private readonly options: RosterOptions) {}

  find(machineId: string): CheckIn | undefined {
    return this.machines.get(machineId);
  }

  checkIn(news: CheckIn, heartbeat: number): void {
    const { clock, onChange } = this.options;
    const before = this.machines.get(news.machine);
    if (news.state === "gone") this.gone.add(news.machine);
    if (news.state === "starting" || this.gone.has(news.machine)) {
      if (before) this.drop(before, "left");
      return;
    }
    before?.cancelAlarm();
    const machine: Present = {
      ...news,
      state: before?.state === "draining" ? "draining" : news.state,
      since: before?.since ?? clock.now(),
      cancelAlarm: clock.after(heartbeat * 1000, () => this.drop(machine, "silent")),
    };
    this.machines.set(news.machine, machine);
    if (before?.state !== machine.state) onChange(machine, before ? "changed" : "joined");
  }

  setAside(run: Run, machineId?: string): void {
    this.places.set(run.id, { run, machineId });
  }

  assign(run: Run, machineId: string): void {
    const place = this.places.get(run.id);
    if (place) place.machineId = machineId;
  }

  release({ id }: Run): void {
    this.places.delete(id);
  }

  /** Says so, if no machine could take such a card however long it waited. */
  absence(demand: Demand): string | undefined {
    const { queue, profile, board } = demand;
    if (this.fitFor(demand).length > 0) return undefined;
    if (this.serving(queue).length === 0)
      return `No worker serves the queue "${queue}". Start \`muster worker --queue ${queue}\` on a machine.`;
    const wanted = `the board "${board}"${profile === null ? "" : ` and the profile "${profile}"`}`;
    return `No worker of the queue "${queue}" has a token that allows ${wanted}. Give one a wider token.`;
  }

  /** How many more runs each machine can take, of those that may take such a card and have room. */
  rooms(demand: Demand, busy = this.loads(demand.queue)): number[] {
    return this.fitFor(demand)
      .map(({ machine, capacity }) => capacity - (busy.get(machine) ?? 0))
      .filter((room) => room > 0);
  }

  /** Says so, if the machines that may take such a card have no room for one more run. */
  crowding(demand: Demand): string | undefined {
    const busy = this.loads(demand.queue);
    if (sum(this.rooms(demand, busy), (room) => room) > (busy.get(undefined) ?? 0)) return undefined;
    const fit = this.fitFor(demand);
    const capacity = sum(fit, (machine) => machine.capacity);
    return `Waiting for room on the queue "${demand.queue}": its ${count(fit.length, "machine")} can take ${count(capacity, "run")} at once.`;
  }

  list(): MachineView[] {
    const busy = this.loads();
    return [...this.machines.values()].map(({ machine: id, name, queue, capacity, state, since }) => ({
      id,
      name,
      queue,
      busy: Math.min(busy.get(id) ?? 0, capacity),
      capacity,
      draining: state === "draining",
      since,
    }));
  }

  close(): void {
    for (const { cancelAlarm } of this.machines.values()) cancelAlarm();
  }

  private serving(queue: string): Present[] {
    return [...this.machines.values()].filter((machine) => machine.queue === queue && machine.state === "serving");
  }

  private fitFor({ queue, profile, board }: Demand): Present[] {
    return this.serving(queue).filter(({ scope }) => allowsProfile(scope, profile) && allowsBoard(scope, board));
  }

  /** How many places are held, by the id of their machine. Those that are not yet claimed have none. */
  private loads(queue?: string): Map<string | undefined, number> {
    const loads = new Map<string | undefined, number>();
    for (const { run, machineId } of this.places.values()) {
      const counts = (queue === undefined || run.profile.queue === queue) && !this.options.isWaiting(run);
      if (counts) loads.set(machineId, (loads.get(machineId) ?? 0) + 1);
    }
    return loads;
  }

  private drop(machine: Present, how: "left" | "silent"): void {
    machine.cancelAlarm();
    this.machines.delete(machine.machine);
    this.options.onChange(machine, how);
  }
}
