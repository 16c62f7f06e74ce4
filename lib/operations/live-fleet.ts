import type { Actor } from "../board/event";
import type { Run } from "../board/run";
import type { Scope } from "../board/token";
import type { InputOf, OutputOf } from "../contract";
import type { Order, Report } from "../contract/fleet";
import type { MachineView } from "../contract/status";

export type CheckIn = Omit<InputOf<"checkIn">, "protocol" | "wait"> & { actor: Actor; scope: Scope | undefined };

/** The machines that serve queues, as operations see them. */
export interface LiveFleet {
  machines(): MachineView[];
  /** Says what to install, if this server could not reach Temporal for want of it. */
  missingSdk(): string | undefined;
  checkIn(machine: CheckIn): OutputOf<"checkIn">;
  claim(run: Run, machineId: string, actor: Actor): Promise<OutputOf<"claimRun">>;
  /** Returns nothing once the run is over. */
  linkOf(run: Run, machineId: string): LiveLink | undefined;
}

export interface LiveLink {
  /** Resolves as soon as there is an order. */
  ordersAfter(seen: string | undefined, stopWaiting: AbortSignal): Promise<Order[]>;
  /** Returns the number of the last report that has been taken. */
  hear(first: number, reports: Report[]): number;
}
