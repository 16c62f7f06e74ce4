import { BOUNDS } from "../../../../lib/board/limits";
import { bytes, milliseconds } from "../../../../lib/board/prose";
import { MOST_COMMAND_LINES } from "../../../../lib/store/commit-message";
import { TIMEOUT_MS as MERGE_MS } from "../../../../lib/workspaces/git/fast-forward";
import { GRACE_MS } from "../../../../lib/workspaces/git/git";
import { WORTH_KEEPING } from "../../../../lib/workspaces/git/left-out";
import { TRANSFER } from "../../../../lib/workspaces/git/remote";
import { OLDEST_GIT, STATUS_MS } from "../../../../lib/workspaces/git/repository";
import { prose } from "../../prose";
import { topic } from "../section";

export const gitTopic = topic(
  "How worktrees work",
  prose`
    With \`workspace: worktree\`, each card's work is merged into a branch for the swarm, \`muster/<swarm id>\`. Your
    checkout and your branches stay as they are until you merge that.

    Muster needs git ${OLDEST_GIT.major}.${OLDEST_GIT.minor} or newer. Its commits run no hooks, and use your identity,
    or \`Muster <muster@localhost>\` if you have none. A worktree has every file, even if your checkout is sparse. A
    filter such as git-crypt gets the key that it has in \`.git\`.

    ### One commit for each card

    1. The card's worktree is cut from the swarm's branch when the card starts, so it has all the work that was merged
       by then.
    2. When the worker hands off, its files become one commit. The card's diff, check and review all name that commit.
    3. The merge queue puts the commit on the swarm's branch. That branch is a line, with one commit for each card that
       changed something.
    4. The card's worktree and branch are removed. The worker's own commits stay in
       \`refs/muster/<swarm id>-<card id>/work\`.

    The commit's message has the card's summary, and the trailers \`Muster-Card\` and \`Muster-Model\`. A command's
    output is left out of it if that has more than ${MOST_COMMAND_LINES} lines.

    A delegated child does the same with its parent's branch, so its work becomes part of its parent's commit. Items and
    winners go straight onto the swarm's branch. A loose card is a swarm of its own, and leaves no branch if it changes
    nothing and brings nothing.

    The attempt fails, with the remedy, unless the worktree's files are the whole of the card's work and nothing else:

    | The worker left | What becomes of it |
    | - | - |
    | A conflict from a merge, a cherry-pick or \`git stash pop\` | The markers stay for the next attempt. |
    | An unfinished rebase, or a checked-out commit that lacks its work | The worktree goes back to the card's commits. The rest is kept under a ref. |
    | One of your branches checked out, or its own branch reset or rebased onto one | The same happens. A branch that it took in with \`git merge\` counts as its work. |
    | Work in the stash, in a repository of its own, or in a submodule that nobody else has | The work stays where it is. |

    Files that git ignores are not in the commit. The card names those that its worker wrote. Its run's \`left-out\`
    folder keeps a copy of up to ${WORTH_KEEPING.files} files and ${bytes(WORTH_KEEPING.bytes)} from the swarm's
    directory, and takes the smallest folders first. It leaves out [credential
    files](worker-tools.md#credential-files), and what \`copy\` or \`setup\` made. The rest goes with the worktree.

    ### The merge queue

    The queue stacks the waiting cards on top of each other, and runs each distinct check once on the last commit. This
    catches changes that pass alone and fail together. If a check fails, the queue tries half as many cards until one is
    to blame. That card's attempt fails, and its next attempt finds the merged work in its worktree.

    A check whose command names \`MUSTER_CARD\`, \`MUSTER_ITEM\`, \`MUSTER_ATTEMPT\`, \`MUSTER_BRIEFING\` or
    \`MUSTER_HANDOFF\` runs once for each card.

    ### Conflicts

    A conflict goes back to the card's agent, in the conversation that it had, with the merge open in its worktree. The
    agent is told which cards it met and what they handed off. This costs no attempt, and the card keeps its first
    handoff. Agents take turns at resolving, so that their resolutions do not conflict too.

    A conflict is resolved when its markers are gone. Muster replaces a binary, deleted or renamed file with a marked
    note of both sides, so that neither side wins by default. The whole note has to go. A resolution is checked and
    reviewed like any other work.

    The card is blocked if its agent leaves a conflict as it was, or has had ${BOUNDS.conflicts} conflicts. A command's
    card is blocked at its first. You can then edit the marked files in its worktree and retry. If you retry without
    editing, an agent gets the conflict again, and a command starts over from the merged work.

    ### Unfinished work

    The work of a failed, cancelled or interrupted card stays in its worktree, and a retry carries on there. The
    exception is [a command that was cut short](worker-tools.md#a-command-that-is-cut-short). Muster also commits the
    work on the card's branch, \`muster/<swarm id>-<card id>\`, unless git was in the middle of a merge or a rebase.

    When you mark such a card done, you choose whether its work is merged unchecked or stays on that branch. What a
    command did before it started over is kept under \`refs/muster/\`.

    ### When git hangs

    A hook or a filter, such as Git LFS, can keep git from ending. Once a run has timed out, been cancelled or been shut
    down, each git command has ${milliseconds(GRACE_MS)} to finish. A command that passes work to or from another
    machine has ${milliseconds(TRANSFER.graceMs)}. Muster then ends git and all that git started. Work that could not be
    committed stays in the worktree, where a retry finds it. On another machine it is set aside, and the worker's log
    says where.

    A merge into a checkout, whether yours or a parent card's, moves all of its files or none. If git is ended or fails
    halfway, Muster puts the files back from \`muster-restore\` in the git directory. The merge has
    ${milliseconds(MERGE_MS)}, and is left to finish if the server stops during \`muster merge\`.

    When a swarm starts, git has ${milliseconds(STATUS_MS)} to list your uncommitted changes. If it takes longer or
    fails, the swarm starts with a warning that they are unknown.`,
);
