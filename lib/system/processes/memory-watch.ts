import { sum } from "../../board/lists";
import { listFamilies, residentBytes } from "./process-table";
import { livingGroups } from "./process-tree";
import { runOf } from "./protocol";

/** A command that is over sooner than this is never sampled, and so costs nothing. */
const FIRST_SAMPLE_MS = 100;
/** However many commands start, the process table is read no more often than this. */
const SHORTEST_GAP_MS = 250;
export const LONGEST_GAP_MS = 1000;

/** Samples the resident memory of every run's processes, all in one reading of the process table. */
export class MemoryWatch {
  private readonly trees = new Map<string, { groups: Set<number>; startedAt: number }>();
  private sampledAt = Number.NEGATIVE_INFINITY;
  private alarm?: { at: number; timer: NodeJS.Timeout };

  constructor(private readonly tell: (bytesByRun: Record<string, number>) => void) {}

  add(id: string, group: number): void {
    this.trees.set(id, { groups: new Set([group]), startedAt: performance.now() });
    this.schedule();
  }

  remove(id: string): void {
    const tree = this.trees.get(id);
    this.trees.delete(id);
    // With no process left there will be no next sample, so the freed memory is reported now.
    if (tree && this.trees.size === 0 && this.sampledAt > tree.startedAt) this.tell({});
  }

  private schedule(): void {
    const at = this.nextSampleAt();
    if (at >= (this.alarm?.at ?? Number.POSITIVE_INFINITY)) return;
    clearTimeout(this.alarm?.timer);
    this.alarm = { at, timer: setTimeout(() => this.wake(), at - performance.now()).unref() };
  }

  /** A young process is sampled each time that its age has doubled. */
  private nextSampleAt(): number {
    const times = [...this.trees.values()].map(({ startedAt }) => {
      const gap = Math.min(Math.max(this.sampledAt - startedAt, SHORTEST_GAP_MS), LONGEST_GAP_MS);
      return Math.max(startedAt + FIRST_SAMPLE_MS, this.sampledAt + gap);
    });
    return Math.min(...times);
  }

  private wake(): void {
    this.alarm = undefined;
    if (this.nextSampleAt() <= performance.now()) {
      this.sampledAt = performance.now();
      // Without `ps`, memory stays unknown.
      this.sample().catch(() => {});
    }
    this.schedule();
  }

  private async sample(): Promise<void> {
    const table = await listFamilies();
    const bytesByRun: Record<string, number> = {};
    for (const [id, { groups }] of this.trees) {
      const living = livingGroups(table, new Set(), groups);
      const bytes = sum(table, (row) => (living.has(row.group) ? residentBytes(row) : 0));
      if (bytes > 0) bytesByRun[runOf(id)] = (bytesByRun[runOf(id)] ?? 0) + bytes;
    }
    this.tell(bytesByRun);
  }
}
