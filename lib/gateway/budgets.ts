import { type Budget, overlay, type Spending } from "../board/budget";
import { traitsOf } from "../board/providers";
import type { Outcome, Run } from "../board/run";
import { dayOf, nextMidnight, type Token } from "../board/token";
import type { Metered } from "../board/usage";
import { inDollars } from "../board/words";
import type { ModelChoice } from "../config/models";
import { tokensBehind } from "../store/run-tokens";
import type { Store } from "../store/store";
import type { Clock } from "../system/clock";
import { Signal } from "../system/signal";
import type { Caller } from "./caller";
import { costOf } from "./cost";
import type { Tokens } from "./exchange";

export interface Reservation {
  /** The limit to give the request: what was wanted, or less if the budgets leave no room for that. */
  output: number;
  /** How the run should end if an answer needs more than `output`, when a budget is what lowered it. */
  shortfall(): Outcome | undefined;
  /** Notes how many tokens of output have come so far, by Muster's estimate. */
  use(outputTokens: number): void;
  used(): Tokens;
  isUsedUp(): boolean;
  /** Call it as the request's usage goes on record, so that it is not shown twice. */
  settle(): void;
  /** Call it once the request's usage is on record. */
  release(): void;
}

interface Account extends Budget {
  /** For a token, its name. */
  id: string;
  owner: "card" | "swarm" | "token";
  spent: Spending;
}

interface Held extends Spending {
  accounts: Account[];
  /** What its answer has come to so far, while that is arriving. */
  arriving?: () => Metered;
}

/** An answer shorter than this could not even hold a tool call. */
const LEAST_OUTPUT = 64;
/**
 * A stream is ended once Muster's estimate of it passes what was reserved. The estimate errs on the high side, so more
 * is reserved than the request may use, or a server that keeps to its limit would be cut short.
 */
export const HEADROOM = 1.5;
const NOTHING: Spending = { tokens: 0, usd: 0 };

/** Reserves before it spends: parallel runs would otherwise all see the same unspent budget. */
export class Budgets {
  private readonly held = new Set<Held>();
  private readonly released = new Signal();

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {}

  /** How a run should end, if one of its budgets has nothing left. For spending that cannot be reserved ahead. */
  exhausted(run: Run): Outcome | undefined {
    const isSpent = ({ budgetTokens, budgetUsd, spent }: Account) =>
      spent.tokens >= (budgetTokens ?? Number.POSITIVE_INFINITY) ||
      spent.usd >= (budgetUsd ?? Number.POSITIVE_INFINITY);
    const account = this.accountsOf(run).find(isSpent);
    return account && this.stop(account);
  }

  hasDollarLimit(run: Run): boolean {
    return this.accountsOf(run).some(({ budgetUsd }) => budgetUsd !== null);
  }

  /** The usage so far of the answers that are still arriving, which is not yet on record. */
  arriving(owner: Account["owner"], id: string): Metered[] {
    return this.heldBy({ owner, id }).flatMap(({ arriving }) => arriving?.() ?? []);
  }

  /** Waits while only other requests' reservations are in the way. Gives an outcome if the request cannot be afforded. */
  async reserve(caller: Caller, choice: ModelChoice, input: number, wanted: number, signal: AbortSignal) {
    const cacheWriteTokens = traitsOf(choice).billsCacheWrites ? input : 0;
    const tokensWith = (outputTokens: number) => ({ inputTokens: input, outputTokens, cachedTokens: 0 });
    const price = (output: number): Spending => ({
      tokens: input + output,
      usd: costOf({ ...tokensWith(output), cacheWriteTokens }, choice) ?? 0,
    });
    const ofInput = price(0);
    const usdPerToken = (price(wanted).usd - ofInput.usd) / wanted;
    const room = (account: Account, spent: Spending) => roomForOutput(account, add(spent, ofInput), usdPerToken);

    for (;;) {
      signal.throwIfAborted();
      const accounts = this.accountsOf(caller.run);
      const rooms = accounts.map((account) => room(account, account.spent));
      const least = Math.min(LEAST_OUTPUT, wanted);
      // Of several that are spent, the swarm's is named first, because it holds up every card.
      const tightest = rooms.findIndex((each) => each < least * HEADROOM || each === Math.min(...rooms));
      const shortfall = () => this.stop(this.accountsOf(caller.run)[tightest] as Account);
      const reserved = Math.min(Math.ceil(wanted * HEADROOM), ...rooms);
      const output = Math.floor(reserved / HEADROOM);
      if (output < least) return shortfall();

      if (accounts.every((account) => room(account, add(account.spent, this.heldFrom(account))) >= reserved)) {
        const held: Held = { accounts, ...price(reserved) };
        let used = tokensWith(0);
        this.held.add(held);
        return {
          output,
          shortfall: () => (output < wanted ? shortfall() : undefined),
          use(outputTokens) {
            used = tokensWith(outputTokens);
            held.arriving ??= () => ({ ...used, usd: costOf(used, choice), estimated: false });
          },
          used: () => used,
          isUsedUp: () => used.outputTokens >= reserved,
          settle: () => void delete held.arriving,
          release: () => void (this.held.delete(held) && this.released.emit()),
        } satisfies Reservation;
      }
      await caller.whileWaiting(
        "budget",
        "Waiting to see what other requests leave of the budget",
        this.released.next(signal),
      );
    }
  }

  private heldBy({ id, owner }: Pick<Account, "id" | "owner">): Held[] {
    return [...this.held].filter(({ accounts }) => accounts.some((one) => one.id === id && one.owner === owner));
  }

  private heldFrom(account: Account): Spending {
    return this.heldBy(account).reduce<Spending>(add, NOTHING);
  }

  /** Read afresh each time, because a person may raise a budget while a run is live. */
  private accountsOf(run: Run): Account[] {
    const { cardId, swarmId, profile } = run;
    const { cards, swarms, requests } = this.store;
    const card: Account = {
      ...overlay(cards.get(cardId), profile),
      id: cardId,
      owner: "card",
      spent: requests.spentByCard(cardId),
    };
    const { budgetTokens, budgetUsd } = swarms.get(swarmId);
    // A swarm's total is costly to add up. One with no budget still holds reservations, in case it is given one.
    const spent = budgetTokens === null && budgetUsd === null ? NOTHING : requests.spentBySwarm(swarmId);
    const daily = tokensBehind(run, this.store).map((token) => this.dailyAccountOf(token));
    return [{ budgetTokens, budgetUsd, id: swarmId, owner: "swarm", spent }, card, ...daily];
  }

  private dailyAccountOf({ name, budgetTokens, budgetUsd }: Token): Account {
    const spent = this.store.tokens.spentOn(name, dayOf(this.clock.now()));
    return { budgetTokens, budgetUsd, id: name, owner: "token", spent };
  }

  private stop(account: Account): Outcome {
    const { owner, id, spent } = account;
    const shortfall = `has too little left for another request: ${describeUse(account)} spent.`;
    if (owner !== "token") {
      const question = `The ${owner}'s budget ${shortfall} Raise it to go on.`;
      return { kind: "blocked", on: owner === "card" ? "budget" : "swarm_budget", question };
    }
    const daily = `The daily budget of the token "${id}" ${shortfall}`;
    if (spent.tokens === 0 && spent.usd === 0) {
      const question = `${daily} A new day would bring no more, so submit the work with another token.`;
      return { kind: "blocked", on: "attention", question };
    }
    return {
      kind: "deferred",
      reason: `${daily} It is renewed at midnight UTC.`,
      until: nextMidnight(this.clock.now()),
    };
  }
}

/** How many tokens of output fit in what is left. Negative if even the input does not. */
function roomForOutput({ budgetTokens, budgetUsd }: Budget, spent: Spending, usdPerToken: number): number {
  const byTokens = (budgetTokens ?? Number.POSITIVE_INFINITY) - spent.tokens;
  const dollars = (budgetUsd ?? Number.POSITIVE_INFINITY) - spent.usd;
  const byDollars = dollars < 0 ? -1 : usdPerToken > 0 ? Math.floor(dollars / usdPerToken) : Number.POSITIVE_INFINITY;
  return Math.min(byTokens, byDollars);
}

function add(a: Spending, b: Spending): Spending {
  return { tokens: a.tokens + b.tokens, usd: a.usd + b.usd };
}

function describeUse({ budgetTokens, budgetUsd, spent }: Account): string {
  const used = [
    ...(budgetTokens === null
      ? []
      : [`${spent.tokens.toLocaleString("en")} of ${budgetTokens.toLocaleString("en")} tokens`]),
    ...(budgetUsd === null ? [] : [`${inDollars(spent.usd)} of ${inDollars(budgetUsd)}`]),
  ];
  return used.join(" and ");
}
