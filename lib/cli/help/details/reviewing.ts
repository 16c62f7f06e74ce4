import { SIZES } from "../../../board/limits";
import { bytes, terms } from "../../../board/prose";
import { type Details, exitCodes } from "./shared";

export const REVIEWING: Details = {
  "muster diff": [
    "Only the patch goes to standard output, so you can pipe it to `git apply`. The commit that it shows goes to standard error, for the `--commit` of `muster approve`, `muster request-changes` and `muster merge`. After a partial merge or an update, a swarm's diff has only what your branch lacks. A diff is not masked for secrets.",
    "The web app starts with generated files folded, which it knows by their names. To overrule that, set `linguist-generated` or `-linguist-generated` in your own checkout's `.gitattributes`.",
    `The patch leaves out a file of more than ${bytes(SIZES.fileDiffBytes)}, and the largest of the rest once it passes ${bytes(SIZES.diffBytes)}. It then prints the command that shows each such file. One file's patch is cut at ${bytes(SIZES.diffBytes)}.`,
    exitCodes({ done: "The patch is whole.", unfinished: "The patch lacks a file, or was cut." }),
  ],
  "muster approve": [
    terms("Given", "It", {
      "A card in review":
        "Approves the card and accepts its flags. It returns at once, and the server merges the work.",
      "A flagged card":
        "Accepts its flags and prints them. That also settles the same flags on its children, and on every card that shares a broken check.",
      "A candidate of a `bestOf`":
        "Chooses it as the winner. Given the parent card, it takes the first of the ranking.",
      "A runner-up":
        "Swaps it in for the winner, until you merge the swarm. That is refused if another card's commit rests on the winner's.",
      "A swarm": "Waives its failed rehearsal, or opens the gate that is waiting.",
      "A swarm and a phase's name, or a phase's id": "Opens that gate, even ahead of time.",
    }),
    "Without `--commit`, a verdict is refused if the card's worktree differs from the last diff that you read. If you read none, it must match what the worker handed in. So you may edit the worktree yourself: read the diff again, and your approval takes your edits with it.",
  ],
  "muster request-changes": [
    "It returns at once, and uses none of the card's attempts. The worker gets your feedback with its earlier result. The verdict is held to the commit that you read, as that of `muster approve` is.",
    "A done card is followed up. Its agent carries on its conversation in a new worktree, cut from the swarm's branch as it is now. The result goes through the same checks and review, and becomes a second commit. The card's diff and flags then cover both commits. Cards that were given the earlier handoff are flagged `outdated`, which holds nothing.",
    "If a follow-up fails, the earlier commit stays on the branch, and you can retry the card, mark it done or drop it. A delegated child and an `update` card cannot be followed up.",
    "Given a card with `each`, it sends back every item. Given a card with `bestOf`, it sends back all the candidates that passed or, once the card is done, the winner.",
  ],
  "muster drop": [
    "It first lists all that goes with the card, and asks. That is the card's children, the cards that come after it, and any card whose change no longer applies without it. It then rebuilds the branch without their commits, and waits for the remaining cards' checks. If other cards are still at work, the check comes after them, and the command returns.",
    "A dropped card is not a failure, and its swarm can still be done. It keeps its handoff and its diff. In JSON, its `status` is `cancelled` and `dropped` is true. `muster retry` has it done afresh, and `git for-each-ref refs/muster/SWARM/before-drop` finds the branch as it was.",
    "A drop is refused while the swarm's branch is checked out, or if a commit of your own on it would no longer apply. A delegated child goes only with its parent, whose commit has its work. The branch moves in one step, so a crash leaves the old branch or the new one, and the next server finishes the drop.",
    "With `--undo`, the work goes through the merge queue again, and no worker runs unless it conflicts or fails. `--revert` covers only what you have merged, and never your own commits. Merge the reverting swarm like any other. If it conflicts, fix its worktree and run `muster mark-done --take-work`. Both options follow the swarm as `muster watch` does.",
    exitCodes({
      done: "The card is dropped.",
      badInput: "Nothing was dropped, as when there is no terminal and no `--yes`.",
      unfinished: "The card is dropped, but a check fails without its work, or `--timeout` passed during the check.",
    }),
  ],
  "muster update": [
    "It runs the cards' checks on the merged result. If they pass, it says how many commits came in. `--json` prints `{from, commits, cardId, swarm}`.",
    "A conflict or a failed check becomes a card, `update`, with the merge open in its worktree. The command then follows the swarm as `muster watch` does. The branch gets the merge only once that card has passed, and the card's diff shows only what it had to fix. In a swarm of commands the card fails at once: fix the files in its worktree, and retry it.",
  ],
  "muster merge": [
    "It first runs the done cards' checks on what your branch would become, which can take minutes. They run on the board's machine, even those of a queue's cards. Your checkout then only moves forward, and either all its files change or none.",
    "It is refused while a flag holds the merge, or if it would overwrite a file that you have not committed. After a conflict or a failed check, `muster update` brings the swarm's branch up to date.",
    "`--push` shows any address that the remote prints. A later push replaces what Muster pushed, and is refused if anyone has added to that. If your git has `commit.gpgSign`, the swarm's commits are signed now, because nobody is there to unlock a key at night.",
    exitCodes({
      done: "The work is merged or pushed.",
      failed: "A check failed or there is a conflict. Nothing changed.",
    }),
  ],
};
