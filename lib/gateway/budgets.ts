import { type Budget, overlay, type Spending } from "../board/budget";
import type { Actor } from "../board/event";
import type { Outcome, Run } from "../board/run";
import { dayOf, nextMidnight } from "../board/token";
import type { ModelChoice } from "../config/models";
import type { Store } from "../store/store";
import type { Clock } from "../system/clock";
import { Signal } from "../system/signal";
import type { Caller } from "./caller";
import { costOf } from "./cost";

interface Reservation {
  /** The most output that the budgets leave room for, and at most what was wanted. */
  output: number;
  /** Call it once the request's real usage is on record. */
  release(): void;
}

interface Account extends Budget {
  /** For a token, its name. */
  id: string;
  owner: "card" | "swarm" | "token";
  spent: Spending;
}

type Held = Spending & { accounts: Account[] };

/** An answer shorter than this could not even hold a tool call. */
const LEAST_OUTPUT = 64;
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

  /** Waits while only other requests' reservations are in the way. Gives an outcome if the request cannot be afforded. */
  async reserve(caller: Caller, choice: ModelChoice, input: number, wanted: number, signal: AbortSignal) {
    const { run } = caller;
    const price = (inputTokens: number, outputTokens: number): Spending => ({
      tokens: inputTokens + outputTokens,
      usd: costOf({ inputTokens, outputTokens, cachedTokens: 0 }, choice) ?? 0,
    });
    const room = (account: Account, spent: Spending) =>
      roomForOutput(account, add(spent, price(input, 0)), price(0, 1));

    for (;;) {
      signal.throwIfAborted();
      const accounts = this.accountsOf(run);
      const broke = accounts.find((account) => room(account, account.spent) < Math.min(LEAST_OUTPUT, wanted));
      if (broke) return this.stop(broke);

      const output = Math.min(wanted, ...accounts.map((account) => room(account, account.spent)));
      if (accounts.every((account) => room(account, add(account.spent, this.heldFrom(account))) >= output)) {
        return this.hold({ accounts, ...price(input, output) }, output);
      }
      await caller.whileWaiting(
        "budget",
        "Waiting to see what other requests leave of the budget",
        this.released.next(signal),
      );
    }
  }

  private hold(amount: Held, output: number): Reservation {
    this.held.add(amount);
    return { output, release: () => void (this.held.delete(amount) && this.released.emit()) };
  }

  private heldFrom({ id, owner }: Account): Spending {
    const its = [...this.held].filter(({ accounts }) => accounts.some((one) => one.id === id && one.owner === owner));
    return its.reduce<Spending>(add, NOTHING);
  }

  /** Read afresh each time, because a person may raise a budget while a run is live. */
  private accountsOf({ cardId, swarmId, profile }: Run): Account[] {
    const { cards, swarms, requests } = this.store;
    const card: Account = {
      ...overlay(cards.get(cardId), profile),
      id: cardId,
      owner: "card",
      spent: requests.spentByCard(cardId),
    };
    const { budgetTokens, budgetUsd, createdBy } = swarms.get(swarmId);
    // A swarm's total is costly to add up. One with no budget still holds reservations, in case it is given one.
    const spent = budgetTokens === null && budgetUsd === null ? NOTHING : requests.spentBySwarm(swarmId);
    return [{ budgetTokens, budgetUsd, id: swarmId, owner: "swarm", spent }, card, ...this.dailyAccountOf(createdBy)];
  }

  private dailyAccountOf(creator: Actor): Account[] {
    const token = this.store.tokens.ofActor(creator);
    if (!token) return [];
    const { name, budgetTokens, budgetUsd } = token;
    const spent = this.store.tokens.spentOn(name, dayOf(this.clock.now()));
    return [{ budgetTokens, budgetUsd, id: name, owner: "token", spent }];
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

/** How many tokens of output, each at this price, fit in what is left. Negative if even the input does not. */
function roomForOutput({ budgetTokens, budgetUsd }: Budget, spent: Spending, each: Spending): number {
  const byTokens = (budgetTokens ?? Number.POSITIVE_INFINITY) - spent.tokens;
  const dollars = (budgetUsd ?? Number.POSITIVE_INFINITY) - spent.usd;
  const byDollars = dollars < 0 ? -1 : each.usd > 0 ? Math.floor(dollars / each.usd) : Number.POSITIVE_INFINITY;
  return Math.min(byTokens, byDollars);
}

function add(a: Spending, b: Spending): Spending {
  return { tokens: a.tokens + b.tokens, usd: a.usd + b.usd };
}

function describeUse({ budgetTokens, budgetUsd, spent }: Account): string {
  const dollars = (usd: number) =>
    `$${usd.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 4 })}`;
  const used = [
    ...(budgetTokens === null
      ? []
      : [`${spent.tokens.toLocaleString("en")} of ${budgetTokens.toLocaleString("en")} tokens`]),
    ...(budgetUsd === null ? [] : [`${dollars(spent.usd)} of ${dollars(budgetUsd)}`]),
  ];
  return used.join(" and ");
}
