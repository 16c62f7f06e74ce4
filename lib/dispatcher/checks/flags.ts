import { isDeepStrictEqual } from "node:util";
import { type Card, flagCard } from "../../board/card";
import type { StoredFlag } from "../../board/flag";
import { list } from "../../board/words";
import { failingNames } from "../../checks/output/failures";
import type { Transaction } from "../../store/transaction";
import { quoted } from "./script-report";

/** Puts these in place of the card's flags of the same sort. It writes nothing if they are the same. */
export function setFlags(
  tx: Transaction,
  cardId: string,
  flags: StoredFlag[],
  isReplaced: (flag: StoredFlag) => boolean,
) {
  const card: Card = tx.store.cards.get(cardId);
  if (!isDeepStrictEqual(card.flags?.filter(isReplaced) ?? [], flags)) tx.changeCard(flagCard(card, flags, isReplaced));
}

export function flagFlaky(tx: Transaction, cardId: string, command: string, firstLog: string): void {
  const names = failingNames(firstLog).map((name) => `"${name}"`);
  const which = names.length > 0 ? ` It failed in ${list(names, 5)}.` : "";
  const text = `${quoted(command)} failed, and then passed when it was run again on the same files.${which}`;
  setFlags(
    tx,
    cardId,
    [{ kind: "flaky", text, check: command }],
    ({ kind, check }) => kind === "flaky" && check === command,
  );
}
