import { messageOf } from "../../board/refusal";
import type { Order } from "../../contract/fleet";
import { lock } from "../../system/locks";
import type { RunSpec, Verb } from "../orders";
import { HostedRun, type Premises } from "./hosted-run";

/** A run's stay on a machine, from its claim until the board says that it is over. */
export class RunLease {
  private opened?: Promise<HostedRun>;
  private run?: HostedRun;
  private readonly obeying = new Set<Promise<void>>();
  private leaveCard = () => {};

  constructor(
    private readonly name: string,
    private readonly premises: Premises,
  ) {}

  async live(firstOrders: Order[]): Promise<void> {
    const { connection, log } = this.premises;
    connection.cutOff.listen(() => this.standDown());
    await connection.hold(firstOrders, (order) => {
      const obeyed = this.obey(order).finally(() => this.obeying.delete(obeyed));
      this.obeying.add(obeyed);
    });
    const run = await this.opened?.catch(() => undefined);
    await run?.abandon();
    await Promise.all(this.obeying);
    await run?.close().catch((error) => log(`A run's files could not be cleared away: ${messageOf(error)}`));
    this.leaveCard();
  }

  /** Asks the board to stop the run, which saves its work so far. */
  quit(reason: string): void {
    void this.premises.connection.report({ kind: "quit", reason });
  }

  /** For a board that does not answer. */
  hangUp(): void {
    this.premises.connection.hangUp();
  }

  /** The card may be running elsewhere by now. Work that is finished does no harm, and is kept for the board's return. */
  private standDown(): void {
    if (!this.run?.isAtWork()) return;
    this.premises.log("The board is out of reach, so a run is stopped.");
    this.quit(`Its machine, ${this.name}, could not reach the board, and stopped it.`);
    void this.run.abandon();
  }

  private async obey({ id, verb, input }: Order): Promise<void> {
    const { connection } = this.premises;
    try {
      const value = await (verb === "open"
        ? this.open(input as RunSpec)
        : this.carryOut(verb as Exclude<Verb, "open">, input));
      void connection.report({ kind: "answer", order: id, value });
    } catch (error) {
      void connection.report({ kind: "error", order: id, message: messageOf(error) });
    }
  }

  /** It begins at once, so that orders begin in the order in which they were given. */
  private carryOut(verb: Exclude<Verb, "open">, input: unknown): unknown {
    if (!this.run) throw new Error("The run has not been opened on this machine.");
    return this.run[verb](input as never);
  }

  private async open(runSpec: RunSpec) {
    this.opened ??= this.moveIn(runSpec);
    return (await this.opened).meetBoard();
  }

  /** The card's last run may still be clearing up here. */
  private async moveIn(runSpec: RunSpec): Promise<HostedRun> {
    this.leaveCard = await lock(`card ${runSpec.run.cardId}`);
    this.run = await HostedRun.open(runSpec, this.premises);
    this.premises.log(`Running ${runSpec.briefing.card.key} (run ${runSpec.run.id}).`);
    return this.run;
  }
}
