import type { Run } from "../board/run";
import { allowsBoard, allowsProfile } from "../board/token";
import { count } from "../board/words";
import type { MachineView } from "../contract/views";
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
  absence(queue: string, profile: string | null, board: string): string | undefined {
    const serving = this.serving(queue);
    if (serving.some(({ scope }) => allowsProfile(scope, profile) && allowsBoard(scope, board))) return undefined;
    return serving.length === 0
      ? `No worker serves the queue "${queue}". Start \`muster worker --queue ${queue}\` on a machine.`
      : `No worker of the queue "${queue}" has a token that allows this board and profile. Give one a wider token.`;
  }

  /** Says so, if the queue's machines have no room for one more run. */
  crowding(queue: string): string | undefined {
    const serving = this.serving(queue);
    const room = serving.reduce((sum, { machine, capacity }) => sum + Math.max(0, capacity - this.busy(machine)), 0);
    const unclaimed = this.held().filter(({ run, machineId }) => !machineId && run.profile.queue === queue);
    if (room > unclaimed.length) return undefined;
    const capacity = serving.reduce((sum, machine) => sum + machine.capacity, 0);
    return `Waiting for room on the queue "${queue}": its ${count(serving.length, "machine")} can take ${count(capacity, "run")} at once.`;
  }

  list(): MachineView[] {
    return [...this.machines.values()].map(({ machine: id, name, queue, capacity, state, since }) => ({
      id,
      name,
      queue,
      busy: Math.min(this.busy(id), capacity),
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

  private held(): Place[] {
    return [...this.places.values()].filter(({ run }) => !this.options.isWaiting(run));
  }

  private busy(machineId: string): number {
    let busy = 0;
    for (const place of this.places.values())
      if (place.machineId === machineId && !this.options.isWaiting(place.run)) busy++;
    return busy;
  }

  private drop(machine: Present, how: "left" | "silent"): void {
    machine.cancelAlarm();
    this.machines.delete(machine.machine);
    this.options.onChange(machine, how);
  }
}
