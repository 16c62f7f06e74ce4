import { advanceCard, requestChanges } from "../board/advance";
import { acceptFlags, type Card, hasEnded } from "../board/card";
import { fansOut } from "../board/fan-out";
import { type FlagKind, holdsMerge, isFlagged, type StoredFlag } from "../board/flag";
import { Refusal } from "../board/refusal";
import { requireAllowed } from "../board/transitions";
import type { InputOf } from "../contract";
import { noteDone } from "../store/remember";
import type { Transaction } from "../store/transaction";
import type { Call, Handlers } from "./call";
import { changedSince, requireSeen } from "./candidates";
import { changeCard } from "./cards";
import { chooseWinner } from "./fan-out/choose";
import { makersOf } from "./fan-out/family";
import { followUp, requireReopenable } from "./follow-up";

export const reviewHandlers = {
  approveCard({ text = "", flags: seen, ...verdict }, call) {
    const named = call.store.cards.get(verdict.id);
    if (named.role === "candidate" || named.role === "runner_up")
      return requireSeen(named.id, verdict.commit, call).then(() => chooseWinner(named.id, text, call));
    const flagged = fansOut(named) && named.status !== "review" ? makersOf(named, call.store).filter(isFlagged) : [];
    if (flagged.length > 0) return changeCard(named.id, call, (tx) => acceptAll(tx, flagged, seen, text));
    return giveVerdict({ ...verdict, text, passed: true }, call, (tx, { id, ...judged }) => {
      requireFlagsSeen(judged, seen);
      accept(tx, id);
      const card = tx.store.cards.get(id);
      if (card.status !== "review") return;
      const swarm = tx.store.swarms.get(card.swarmId);
      const advanced = advanceCard(card, swarm.repository !== null, tx.now);
      tx.changeCard(advanced);
      if (advanced.next.status === "done") noteDone(tx, card, swarm);
    });
  },

  async requestChanges(asked, call) {
    const named = call.store.cards.get(asked.id);
    const winner = named.bestOf !== null && named.status === "done" ? makersOf(named, call.store)[0] : undefined;
    const verdict = winner ? { id: winner.id, text: asked.text } : asked;
    const { id, text } = verdict;
    const items = () =>
      named.each === null ? [] : makersOf(named, call.store).filter(({ status }) => status === "done");
    if (call.store.cards.get(id).status === "done")
      for (const each of [{ id }, ...items()]) await requireReopenable(each.id, call);
    return giveVerdict({ ...verdict, passed: false }, call, (tx, card) => {
      if (card.status === "done") {
        for (const each of [card, ...items()]) followUp(tx, each, text, call);
        return;
      }
      tx.addFeedback(card.id, text);
      tx.changeCard(requestChanges(card));
      // No candidate was good enough, so each one that passed tries again.
      for (const rival of card.bestOf === null ? [] : tx.store.cards.childrenOf(card.id)) {
        if (rival.status !== "done") continue;
        tx.addFeedback(rival.id, text);
        tx.changeCard(requestChanges(rival));
      }
    });
  },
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
    // A follow-up that has failed leaves its earlier work, and the flags on that.
    const isLeft =
      hasEnded(card.status) && !card.dropped && tx.store.commits.wasMerged(id) && card.flags?.some(holdsMerge);
    if (!(passed && (isFlagged(card) || isLeft))) requireAllowed(card, passed ? "approve" : "request changes");
    const runs = tx.store.runs.ofCard(id);
    const current = runs.slice(runs.findLastIndex(({ purpose }) => purpose === "work"));
    if (run !== undefined && !current.some((each) => each.id === run)) {
      throw new Refusal("wrong_state", `The card "${card.key}" has been redone since that run. Review it again.`);
    }
    if (card.status === "review" && tx.store.commits.ofCard(id)?.head !== seen?.before.head) throw changedSince(card);
    if (seen) tx.write.commits.save(seen.after);
    const words = [text, ...(passed ? acceptedIn(card) : [])].filter(Boolean).join("\n\n");
    // A card that came done has no run for a verdict to be about.
    if (current[0])
      tx.addVerification(card, { kind: "review", by: tx.actor.name, passed, text: words, runId: current[0].id });
    act(tx, card);
  });
}

function requireFlagsSeen({ key, flags }: Pick<Card, "key" | "flags">, seen: FlagKind[] | undefined): void {
  const unseen = flags?.find((flag) => holdsMerge(flag) && seen && !seen.includes(flag.kind));
  if (unseen) throw new Refusal("wrong_state", `The card "${key}" has been flagged since you saw it. ${unseen.text}`);
}

function acceptedIn({ flags }: Card): string[] {
  return flags?.filter(holdsMerge).map((flag) => `Accepted: ${flag.text}`) ?? [];
}

function acceptAll(tx: Transaction, members: Card[], seen: FlagKind[] | undefined, text: string): void {
  for (const card of members.map(({ id }) => tx.store.cards.get(id))) {
    requireFlagsSeen(card, seen);
    const run = tx.store.runs.ofCard(card.id).at(-1);
    const words = [text, ...acceptedIn(card)].filter(Boolean).join("\n\n");
    if (run) tx.addVerification(card, { kind: "review", by: tx.actor.name, passed: true, text: words, runId: run.id });
    accept(tx, card.id);
  }
}

/** One flag may be on many cards: a parent's work includes its children's, and cards may share a broken check. */
function accept(tx: Transaction, id: string): void {
  const { cards } = tx.store;
  const { swarmId, flags } = cards.get(id);
  const open = flags?.filter(holdsMerge) ?? [];
  const isWithin = (card: Card): boolean =>
    card.id === id || (card.parentId !== null && isWithin(cards.get(card.parentId)));
  for (const card of open.length > 0 ? cards.withFlags(swarmId) : []) {
    const isSame = ({ kind, check }: StoredFlag) =>
      open.some((flag) => flag.kind === kind && (kind === "broken" ? flag.check === check : isWithin(card)));
    const isAccepted = (flag: StoredFlag) => holdsMerge(flag) && isSame(flag);
    if (card.flags?.some(isAccepted)) tx.changeCard(acceptFlags(card, isAccepted));
  }
}
