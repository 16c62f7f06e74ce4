import { DEFAULTS, MEGABYTE } from "../../board/limits";
import { sum } from "../../board/lists";
import type { Run } from "../../board/run";
import type { Shortage } from "../../scheduler/shortage";
import type { DiskDemand } from "./demand";
import type { Gauge } from "./gauge";

interface DiskRoomOptions {
  gauge: Gauge;
  sizeOf(dir: string): Promise<number | undefined>;
  /** As the config has it now. */
  limit(): number | undefined;
  /** How many checks run at once. Each has a checkout, which it passes on. */
  checksAtOnce(): number;
}

export type Moment = "set up" | "worked in";

/** What a setup is taken to add, until one has been measured. */
export const SETUP_ALLOWANCE = 1024 * MEGABYTE;
/** Measuring walks every file, so after the first few worktrees of a kind only some are measured. */
const ALWAYS_MEASURED = 3;
const THEN_EVERY = 10;

/** Counts the worktrees that are still being made, and the checks' checkouts, at the size that they are expected to reach. */
export class DiskRoom {
  /** `taken` is how much of the disk its worktree is known to have already. */
  private readonly tenants = new Map<string, { demand: DiskDemand; taken: number }>();
  /** The largest worktree of each recipe. */
  private readonly sizes = new Map<string, number>();
  private readonly chances = new Map<string, number>();
  private growth?: number;

  constructor(private readonly options: DiskRoomOptions) {}

  /** With nothing live to learn from, a guess holds no card back. */
  shortageFor(demand: DiskDemand, isAlone: boolean): Shortage | undefined {
    const limit = this.options.limit();
    const reading = limit !== 0 && this.options.gauge.read();
    if (!reading) return undefined;
    const reserve = limit ?? Math.min(DEFAULTS.freeDiskBytes, reading.total * DEFAULTS.freeDiskShare);
    const each = isAlone ? this.knownSize(demand) : this.expectedSize(demand);
    const needs = demand.hasCheck ? 2 * each : each;
    this.growth ??= this.count();
    if (needs <= reading.available - reserve - (isAlone ? 0 : this.growth)) return undefined;
    return { of: "disk", needs, reserve, isGuess: each > this.knownSize(demand) };
  }

  admit(run: Run, demand: DiskDemand, hasWorktree: boolean): void {
    this.tenants.set(run.id, { demand, taken: hasWorktree ? this.expectedSize(demand) : 0 });
    this.growth = undefined;
  }

  async measure(run: Run, worktree: string, moment: Moment): Promise<void> {
    const tenant = this.tenants.get(run.id);
    if (!tenant) return;
    const { recipe } = tenant.demand;
    const chance = (this.chances.get(moment + recipe) ?? 0) + 1;
    this.chances.set(moment + recipe, chance);
    const isDue = chance <= ALWAYS_MEASURED || chance % THEN_EVERY === 0;
    const bytes = isDue ? await this.options.sizeOf(worktree) : undefined;
    if (bytes !== undefined) {
      for (const name of [recipe, moment + recipe]) this.sizes.set(name, Math.max(this.sizes.get(name) ?? 0, bytes));
    }
    tenant.taken = bytes ?? this.sizes.get(moment + recipe) ?? this.expectedSize(tenant.demand);
    this.options.gauge.forget();
    this.growth = undefined;
  }

  release(run: Run): void {
    if (!this.tenants.delete(run.id)) return;
    this.options.gauge.forget();
    this.growth = undefined;
  }

  private knownSize({ recipe, checkoutBytes }: DiskDemand): number {
    return Math.max(checkoutBytes, this.sizes.get(recipe) ?? 0);
  }

  private expectedSize(demand: DiskDemand): number {
    return this.knownSize(demand) + (demand.hasSetup && !this.sizes.has(demand.recipe) ? SETUP_ALLOWANCE : 0);
  }

  private count(): number {
    const tenants = [...this.tenants.values()];
    const checked = tenants.filter(({ demand }) => demand.hasCheck).slice(0, this.options.checksAtOnce());
    return (
      sum(tenants, ({ demand, taken }) => Math.max(0, this.expectedSize(demand) - taken)) +
      sum(checked, ({ demand }) => this.expectedSize(demand))
    );
  }
}
