import { DEFAULTS, MEGABYTE } from "../../board/limits";
import type { Run } from "../../board/run";
import type { Shortage } from "../../scheduler/shortage";
import { BusyMap } from "../../system/busy-map";
import type { Clock } from "../../system/clock";
import { type MemoryDemand, PROCESS_ALLOWANCE } from "./demand";
import type { Gauge } from "./gauge";
import { Peaks } from "./peaks";

interface MemoryRoomOptions {
  gauge: Gauge;
  clock: Clock;
  /** As the config has it now. */
  limit(): number | undefined;
  isWaiting(run: Run): boolean;
}

interface Tenant {
  run: Run;
  demand: MemoryDemand;
  bytes: number;
  peak: number;
  /** Its size when it was last seen to grow, and when that was. */
  plateau: { bytes: number; since: number };
  /** It is set up, and has not grown for a while. */
  isSteady: boolean;
}

interface Tally {
  working: number;
  /** How much more the working runs are expected to take. */
  growth: number;
  /** How many runs are steady, by what is `similar` about them. */
  steady: Map<string, number>;
}

/** Less than this is not growth. */
const NOISE = 16 * MEGABYTE;
export const STEADY_MS = 2000;

/** Counts each live run at the peak that it is expected to reach, so that a burst does not start on one free figure. */
export class MemoryRoom {
  readonly peaks = new Peaks();
  private readonly tenants = new BusyMap<string, Tenant>();
  private tally?: Tally;

  constructor(private readonly options: MemoryRoomOptions) {}

  /** The live runs are counted, and the demand is looked up, only when the worst case would not fit. */
  shortageFor(demandOf: () => MemoryDemand | undefined): Shortage | undefined {
    const limit = this.options.limit();
    const reading = limit !== 0 && this.tenants.size > 0 && this.options.gauge.read();
    if (!reading) return undefined;
    const reserve = limit ?? reading.total * DEFAULTS.freeMemoryShare;
    const most = this.peaks.highestEver + PROCESS_ALLOWANCE;
    if ((this.tenants.size + 1) * most <= reading.available - reserve) return undefined;
    this.tally ??= this.count();
    const spare = reading.available - this.tally.growth - reserve;
    const demand = this.tally.working > 0 && spare < most && demandOf();
    if (!demand) return undefined;
    const { bytes, isKnown } = this.peaks.recall(demand);
    const needs = isKnown ? bytes : Math.max(bytes, allowanceFor(demand, this.tally));
    return needs <= spare ? undefined : { of: "memory", needs, reserve, isGuess: needs > bytes };
  }

  admit(run: Run, demand: MemoryDemand): void {
    const plateau = { bytes: Number.NEGATIVE_INFINITY, since: 0 };
    this.tenants.set(run.id, { run, demand, bytes: 0, peak: 0, plateau, isSteady: false });
    this.recount();
  }

  weigh(bytesByRun: Record<string, number>, isSettingUp: (run: Run) => boolean): void {
    const now = this.options.clock.awake();
    for (const tenant of this.tenants.values()) {
      const { run, demand } = tenant;
      const bytes = bytesByRun[run.id] ?? 0;
      tenant.bytes = bytes;
      if (bytes === 0) continue;
      tenant.peak = Math.max(tenant.peak, bytes);
      this.peaks.noteLive(demand, run.id, tenant.peak);
      if (isSettingUp(run)) continue;
      if (bytes > tenant.plateau.bytes + NOISE) tenant.plateau = { bytes, since: now };
      tenant.isSteady = now - tenant.plateau.since >= STEADY_MS;
    }
    // An older reading would not show what the runs have just been seen to take.
    this.options.gauge.forget();
    this.recount();
  }

  release(run: Run, isWhole: boolean): void {
    const tenant = this.tenants.get(run.id);
    if (!tenant) return;
    this.tenants.delete(run.id);
    this.peaks.noteEnded(tenant.demand, run.id, tenant.peak, isWhole);
    if (tenant.peak > 0) this.options.gauge.forget();
    this.recount();
  }

  /** Call it when a run may have begun or ended a wait. */
  recount(): void {
    this.tally = undefined;
  }

  /** A waiting run does not grow, and may be waiting for the very card that would be held for it. */
  private count(): Tally {
    const tally: Tally = { working: 0, growth: 0, steady: new Map() };
    for (const { demand, isSteady } of this.tenants.values())
      if (isSteady) tally.steady.set(demand.similar, (tally.steady.get(demand.similar) ?? 0) + 1);
    for (const { run, demand, bytes, peak } of this.tenants.values()) {
      if (this.options.isWaiting(run)) continue;
      const like = this.peaks.recall(demand);
      tally.working++;
      tally.growth += Math.max(like.bytes, peak + (like.isKnown ? 0 : allowanceFor(demand, tally))) - bytes;
    }
    return tally;
  }
}

/** Each similar run that has stopped growing makes it less likely that the next will take far more. */
function allowanceFor({ allowance, similar }: MemoryDemand, { steady }: Tally): number {
  return allowance / (1 + (steady.get(similar) ?? 0));
}
