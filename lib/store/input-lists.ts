import type { Input, StoredInput } from "../board/briefing";
import type { Card } from "../board/card";
import type { Fact } from "../scheduler/facts";
import { inputFrom } from "./sources";
import type { Store } from "./store";

const MOST_KEPT = 16;

const REARRANGING: Fact["kind"][] = ["swarm_reshaped", "card_edited", "card_linked", "card_unlinked"];

interface Shared {
  inputs: Input[];
  /** The ids of the cards, or of the phase, that they come from. */
  from: Set<string>;
}

/**
 * Gives each card its inputs. What a phase's cards or a parent's members have in common is read once for them all: else
 * a thousand cards after a thousand would cost a million.
 */
export class InputLists {
  private readonly kept = new Map<string, Shared>();

  constructor(private readonly store: Store) {}

  of(card: Card): Input[] {
    const { sources, briefings } = this.store;
    const { parentId, phaseId, own } = sources.of(card);
    const shared =
      (phaseId && this.keep(phaseId, card, () => [sources.ofPhase(phaseId).map(inputFrom), [phaseId]])) ||
      (parentId && this.keep(parentId, card, () => this.ofMembers(parentId))) ||
      [];
    return own.length === 0 ? shared : shared.concat(briefings.openAll(card.swarmId, own.map(inputFrom)));
  }

  /** Forgets what these facts may have outdated. */
  hear(facts: Fact[]): void {
    for (const fact of facts) {
      if (REARRANGING.includes(fact.kind)) this.forget();
      if (fact.kind !== "card_changed") continue;
      const { id, phaseId } = fact.card;
      for (const [key, { from }] of this.kept) if (from.has(id) || from.has(phaseId)) this.kept.delete(key);
    }
  }

  forget(): void {
    this.kept.clear();
  }

  private keep(key: string, { swarmId }: Card, read: () => [StoredInput[], from: string[]]): Input[] {
    const known = this.kept.get(key);
    if (known) return known.inputs;
    const [stored, from] = read();
    const inputs = this.store.briefings.openAll(swarmId, stored);
    if (this.kept.size >= MOST_KEPT) this.forget();
    this.kept.set(key, { inputs, from: new Set(from) });
    return inputs;
  }

  /** An item is not given the whole list. */
  private ofMembers(parentId: string): [StoredInput[], string[]] {
    const { cards, sources, briefings } = this.store;
    const parent = cards.get(parentId);
    const [all, list] = [sources.allOf(parent), sources.ofItems(parent)];
    const inputs = all.map((source) => {
      if (source.id !== list?.id) return inputFrom(source);
      const whole = briefings.open(inputFrom(source));
      return { ...whole, data: without(whole.data, list.path) };
    });
    return [inputs, [...all.map(({ id }) => id), sources.of(parent).phaseId ?? ""]];
  }
}

/** The result that has the list of a card with `each`, and where in its data that is. */
export function listOfItems(card: Card, { sources, briefings }: Store) {
  const source = sources.ofItems(card);
  if (!source) return undefined;
  const { summary, data } = briefings.open(inputFrom(source));
  return { ...source, summary, data };
}

function without(data: unknown, [field, ...rest]: string[]): unknown {
  if (typeof data !== "object" || data === null || Array.isArray(data)) return data;
  const entries = Object.entries(data).filter(([key]) => key !== field || rest.length > 0);
  return entries.length === 0
    ? null
    : Object.fromEntries(entries.map(([key, value]) => [key, key === field ? without(value, rest) : value]));
}
