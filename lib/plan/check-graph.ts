import type { Fault } from "../board/refusal";
import { count, noSuch } from "../board/words";
import { objectionToList, objectionToPhase } from "./check-fan-out";
import { findCycles } from "./cycles";
import type { Layout, PlacedPhase } from "./layout";

/** Suggesting a key compares it with every other, which a huge plan full of typos cannot afford each time. */
const MOST_SUGGESTIONS = 25;

export function* checkGraph(layout: Layout, draft: boolean): Generator<Fault> {
  const names = new Set<string>();
  for (const phase of layout.phases) {
    if (names.has(phase.name)) {
      yield { path: [...phase.path, "name"], message: `Two phases are named "${phase.name}". Rename one.` };
    }
    names.add(phase.name);
    yield* checkPhase(phase, draft);
  }
  yield* checkLinks(layout);
  yield* findCycles(layout);
}

function* checkPhase({ name, cards, need, path }: PlacedPhase, draft: boolean): Generator<Fault> {
  if (cards.length === 0 && !draft) {
    // A draft's phases may have been made in the browser, by someone who has seen no YAML.
    const message =
      path.length > 0
        ? `The phase "${name}" has no cards. Add a card to it, or delete the phase.`
        : 'The plan has no cards. List at least one under "cards".';
    yield { path, message };
  } else if (need !== undefined && need > cards.length) {
    const message = `The phase "${name}" needs ${need} done but has ${count(cards.length, "card")}. Lower "need".`;
    yield { path: [...path, "need"], message };
  }
}

function* checkLinks({ phases, cards, byKey }: Layout): Generator<Fault> {
  const objection = objectorToKeys(() => byKey.keys());
  for (const card of cards) {
    if (byKey.get(card.key) !== card) {
      yield { path: [...card.path, "key"], message: `Two cards have the key "${card.key}". Rename one.` };
    }
    const own = phases[card.phase];
    const objections = [
      own && objectionToPhase(card, own),
      card.each && objectionToList(card.each, (key) => byKey.get(key)),
    ];
    for (const message of objections)
      if (message) yield { path: [...card.path, card.each ? "each" : "bestOf"], message };
    for (const key of card.after) {
      const path = [...card.path, card.each?.startsWith(`${key}.`) ? "each" : "after"];
      const earlier = byKey.get(key);
      const phase = earlier && phases[earlier.phase];
      if (!phase) {
        yield { path, message: objection(key) ?? "" };
      } else if (phase.need !== undefined && earlier.phase !== card.phase) {
        yield { path, message: mayBeCancelled(key, phase.name) };
      }
    }
  }
}

/** Returns a function that says what is wrong with a key, if no card has it. It reads the keys only when it is asked. */
export function objectorToKeys(readKeys: () => Iterable<string>): (key: string) => string | undefined {
  let keys: Set<string> | undefined;
  let unknown = 0;
  return (key) => {
    keys ??= new Set(readKeys());
    if (keys.has(key)) return undefined;
    return noSuch("card", key, unknown++ < MOST_SUGGESTIONS ? [...keys] : []) + commaHint(key);
  };
}

export function mayBeCancelled(key: string, phase: string): string {
  return `${key} may be cancelled, because its phase "${phase}" has "need". Remove it from "after".`;
}

function commaHint(key: string): string {
  return key.includes(",") ? ` To name several cards, write [${key}].` : "";
}
