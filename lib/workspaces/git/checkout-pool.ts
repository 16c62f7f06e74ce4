import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Home } from "../../system/home";
import { newId } from "../../system/ids";
import { CleanCheckout } from "./clean-checkout";

const MOST_IDLE = 16;
export const IDLE_MS = 3600_000;

/** Checkouts for which both fields are equal are prepared in the same way. */
interface CheckoutKind {
  swarmId: string;
  recipe: string;
}

interface Idle extends CheckoutKind {
  checkout: CleanCheckout;
  timer: NodeJS.Timeout;
}

/** Keeps clean checkouts warm between checks. */
export class CheckoutPool {
  private readonly idle = new Set<Idle>();
  private readonly removals = new Set<Promise<unknown>>();

  constructor(
    private readonly dir: string,
    private readonly home: Home,
  ) {}

  /** Gives the work sole use of a checkout. If the work throws, the checkout's state is unknown, so it is not used again. */
  async use<Result>(kind: CheckoutKind, work: (checkout: CleanCheckout) => Promise<Result>): Promise<Result> {
    const warm = [...this.idle].findLast(({ swarmId, recipe }) => swarmId === kind.swarmId && recipe === kind.recipe);
    const checkout = warm ? this.take(warm) : await this.add();
    const result = await work(checkout).catch((error) => {
      this.track(checkout.remove());
      throw error;
    });
    const idle: Idle = { ...kind, checkout, timer: setTimeout(() => this.discard(idle), IDLE_MS).unref() };
    this.idle.add(idle);
    for (const oldest of [...this.idle].slice(0, -MOST_IDLE)) this.discard(oldest);
    return result;
  }

  discardThoseOf(swarmId: string): void {
    for (const idle of this.idle) if (idle.swarmId === swarmId) this.discard(idle);
  }

  discardIdle(): void {
    for (const idle of this.idle) this.discard(idle);
  }

  /** Starts to remove what an earlier process left. Call it before the first use. */
  async clear(): Promise<void> {
    const names = await readdir(this.dir).catch(() => []);
    for (const name of names.filter((each) => each !== ".gitignore"))
      this.track(rm(join(this.dir, name), { recursive: true, force: true }));
  }

  async close(): Promise<void> {
    this.discardIdle();
    await Promise.all(this.removals);
  }

  private async add(): Promise<CleanCheckout> {
    await mkdir(this.dir, { recursive: true });
    // Muster's home may itself lie in a repository.
    await writeFile(join(this.dir, ".gitignore"), "*\n");
    return new CleanCheckout(join(this.dir, newId()), this.home);
  }

  private take(idle: Idle): CleanCheckout {
    clearTimeout(idle.timer);
    this.idle.delete(idle);
    return idle.checkout;
  }

  private discard(idle: Idle): void {
    this.track(this.take(idle).remove());
  }

  /** What cannot be removed now is tried again at the next start. */
  private track(removal: Promise<void>): void {
    const settled = removal.catch(() => {}).finally(() => this.removals.delete(settled));
    this.removals.add(settled);
  }
}
