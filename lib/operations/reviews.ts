import { advanceCard, requestChanges } from "../board/advance";
import type { Card } from "../board/card";
import { Refusal } from "../board/refusal";
import { requireAllowed } from "../board/transitions";
import type { InputOf } from "../contract";
import { rememberCard } from "../store/remember";
import type { Transaction } from "../store/transaction";
import type { Call, Handlers } from "./call";
import { changedSince, requireSeen } from "./candidates";
import { changeCard } from "./cards";

export const reviewHandlers = {
  approveCard: ({ text = "", ...verdict }, call) =>
    giveVerdict({ ...verdict, text, passed: true }, call, (tx, card) => {
      const swarm = tx.store.swarms.get(card.swarmId);
      const advanced = advanceCard(card, swarm.repository !== null, tx.now);
      tx.changeCard(advanced);
      if (advanced.next.status === "done") rememberCard(tx, card, swarm);
    }),

  requestChanges: (verdict, call) =>
    giveVerdict({ ...verdict, passed: false }, call, (tx, card) => {
      tx.addFeedback(card.id, verdict.text);
      tx.changeCard(requestChanges(card));
    }),
} satisfies Partial<Handlers>;

type Verdict = InputOf<"requestChanges"> & { passed: boolean };

/** Work that was redone or edited while the reviewer read it is not the work that they judged. */
async function giveVerdict(
  { id, run, commit, passed, text }: Verdict,
  call: Call,
  act: (tx: Transaction, card: Card) => void,
) {
  const seen = await requireSeen(id, commit, call);
  return changeCard(id, call, (tx, card) => {
    requireAllowed(card, passed ? "approve" : "request changes");
    const runs = tx.store.runs.ofCard(id);
    const current = runs.slice(runs.findLastIndex(({ purpose }) => purpose === "work"));
    if (run !== undefined && !current.some((each) => each.id === run)) {
      throw new Refusal("wrong_state", `The card "${card.key}" has been redone since that run. Review it again.`);
    }
    if (tx.store.commits.ofCard(id)?.head !== seen?.before.head) throw changedSince(card);
    if (seen) tx.write.commits.save(seen.after);
    tx.addVerification(card, { kind: "review", by: tx.actor.name, passed, text, runId: current[0]?.id ?? "" });
    act(tx, card);
  });
}
