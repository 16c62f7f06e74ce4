import { OWNERS_CARD_KEYS, plannedCardSchema } from "../../../../lib/board/card-keys";
import { MOST_CANDIDATES, ROLES } from "../../../../lib/board/fan-out";
import { BOUNDS, DEFAULTS, SIZES } from "../../../../lib/board/limits";
import { bytes, seconds } from "../../../../lib/board/prose";
import { REVIEW_VERDICTS } from "../../../../lib/board/verification";
import { ITEM_BYTES, RESULTS_BYTES } from "../../../../lib/dispatcher/fan-out/items";
import { SAMPLES_KEPT } from "../../../../lib/store/history";
import { codeList } from "../../markdown";
import { prose } from "../../prose";
import { keySection } from "../section";

const ofCard = {
  prefix: "cards[].",
  schema: plannedCardSchema,
  facts: (key: string) => [OWNERS_CARD_KEYS.includes(key) && "Only the owner may set it."],
};

const work = keySection({
  ...ofCard,
  title: "A card",
  intro:
    "A card needs a `title`, a `prompt` or a `run` command. The keys are the same under `cards` and within a phase.",
  keys: {
    key: { default: "`card-1`, `card-2` and so on" },
    title: { default: "the first line of `prompt` or `run`" },
    prompt: {},
    profile: { default: "the plan's" },
    run: {
      details: prose`
        **In a plan of commands alone, a command has all your rights.** Beside an agent that can write, it runs in [the
        sandbox](config.md#sandbox). [Command workers](worker-tools.md#command-workers) says what a command gets and
        gives back.`,
    },
    model: { default: "the profile's" },
    url: { details: "If it is the address of an issue, the swarm's pull request closes that issue." },
    status: {},
    peers: {
      details: prose`
        A card's peers are the other cards of its plan, and its own children. A child's peers are its parent, its
        siblings and its own children. \`peers\` narrows the cards of the plan that this card may write to. It does not
        limit who may write to this card.`,
    },
    sandbox: {
      default: "its parent's, or else the plan's",
      details: "It takes the same values as [the config's `sandbox`](config.md#sandbox).",
    },
  },
});

const order = keySection({
  ...ofCard,
  title: "A card's order",
  intro:
    "A card starts when its `after` cards are done, its phase is open, its turn in a sequence has come, and every [worker limit](#workers) has room.",
  keys: {
    after: {
      details: prose`
        \`after\` also decides which handoffs a card is given as its inputs:

        | The card | Its inputs |
        | - | - |
        | Has \`after\` | The handoffs of those cards, and no others. |
        | Has no \`after\`, and is behind a barrier | The handoffs of the previous phase, except for cards that \`need\` cancelled. |
        | Has no \`after\`, and is in a sequential phase | The handoff of the card before it as well. |

        An input from a failed or cancelled card says so in its \`status\`, and its summary is the error.

        Only a done card satisfies \`after\`. Cards below a failed or cancelled card stay queued and name it, while
        other branches go on. They move again when you retry that card, mark it done or remove the dependency.

        A loose card that comes after work in its own repository starts from that work. Merging it brings both, even if
        it changed nothing itself.

        - The earlier card's flags and drop hold that merge too. So do the earlier card's checks, if it is a loose card.
        - If the earlier card is followed up meanwhile, the merge asks for \`muster update\` first.
        - The card is blocked if two earlier cards conflict, or if one stands on commits that this card's base lacks.
        - If the earlier card worked in another repository, this card gets one more input. Its summary is the diff, and
          its \`git\` is \`{repository, branch, commit}\`.
        - A loose command with no \`protect\` and no project file works in your checkout, so a later card in a worktree
          sees only what it committed.
        - A card that an agent's token adds gets the work only of that agent's own cards.`,
    },
    priority: {
      default: "`0`",
      details: prose`
        Priority applies within a swarm, and never between swarms. Among cards of equal priority, Muster starts them in
        this order:

        1. Cards that a peer is waiting for.
        2. Children.
        3. The card with the longest chain of estimates between it and the next barrier.
        4. The card that is written first.`,
    },
    estimate: {
      default: `from history, or else ${seconds(DEFAULTS.estimate)}`,
      details: prose`
        The queue and the forecast use the first of these that exists. The figure is fixed when the card is made.

        1. The card's \`estimate\`.
        2. The median of the same card's last ${SAMPLES_KEPT} runs to done, retries included. The same card has the same
           key, worker, model and prompt or command, on the same board and in the same directory. For a profile's card,
           the goal must be the same too.
        3. The median of its profile's last ${SAMPLES_KEPT} cards.
        4. A guess of ${seconds(DEFAULTS.estimate)}, of which the forecast warns.`,
    },
  },
});

const bounds = keySection({
  ...ofCard,
  title: "A card's bounds",
  intro: "An agent's token may lower these below the profile's values, and only the owner may raise them.",
  keys: {
    attempts: {
      default: `the profile's, or ${DEFAULTS.commandAttempts} for \`run\``,
      details: prose`
        | A run that | Uses an attempt | What happens next |
        | - | - | - |
        | Fails or times out | Yes | If attempts are left, the card waits a second and runs again. The pause doubles each time, up to ${seconds(BOUNDS.longestPauseSeconds)}. The next run is told the errors. |
        | Defers | No | The card waits in the same way. After ${seconds(BOUNDS.deferralSeconds)} with no known end, it is blocked. |
        | Is lost to a crash or a shutdown | No | The card starts again, unless it is a command with one attempt. When ${BOUNDS.interruptions} runs have been lost, it asks a person. |

        A retry restores all the attempts of a card that has failed, was cancelled or is blocked. A card that is only
        waiting out a pause runs now, and gets none back. For a command, more than one attempt also says that
        it is safe to repeat after it was [cut short](worker-tools.md#a-command-that-is-cut-short).`,
    },
    timeout: {
      default: `the profile's, or ${seconds(DEFAULTS.timeout)} for \`run\``,
      details: "The card's check counts towards it. [Time spent waiting](config.md#profilestimeout) does not.",
    },
    budget: {
      default: "the profile's",
      details: "It has the same keys as [the plan's `budget`](#budget), and is enforced in the same way.",
    },
  },
});

const safeguards = keySection({
  ...ofCard,
  title: "What one card is held to",
  intro: prose`
    A handoff goes through each of these steps that the card asks for, in this order. Later cards start only after the
    last. Each step is recorded before it begins, so a crash during a check repeats the check and not the work.

    | Step | Asked for by | If it fails |
    | - | - | - |
    | Files | \`owns\` or \`protect\`, in a worktree | The attempt fails, and the next is told which files. |
    | Data | \`output\` | The attempt fails, and the next is told where the data does not fit. |
    | Check | \`check\`, on the card, its profile or the plan | The attempt fails, and the next is given the failures. |
    | Review | \`review\` | The card goes back with the feedback, and uses no attempt. |
    | Merge | A worktree | The card gets the [conflict](#conflicts) to resolve. |`,
  keys: {
    owns: {
      default: "any file",
      details: prose`
        Globs are relative to the swarm's directory, and a card has at most ${SIZES.globsPerCard}. A directory's name
        covers all that is in it, and \`[]\` is no file at all.

        | \`owns\` | The card may change |
        | - | - |
        | \`src, test\` | Both directories. A comma separates globs, unless it is within brackets or is written \`\\,\`. |
        | \`"src/**/*.{ts,tsx}"\` | What the glob matches, including files that begin with a dot. |
        | \`"app/(shop)/[id]/*.tsx"\` | Files in the directory of exactly that name. \`[id]\` also matches \`i\` or \`d\`, as in any glob. |
        | \`[src, "!src/generated"]\` | All of \`src\` except that. An exclusion always wins, wherever it stands in the list. |
        | \`"!package.json"\` | Every other file. YAML needs the quotes. |

        Cards whose \`owns\` may overlap never run together, within a swarm or across swarms in one plain directory. A
        card keeps its files through its review, until it is merged. It gives them up only while it waits for its
        children or its parent.

        Muster can see what a card changed only in a worktree, so only there does it send back a change outside
        \`owns\`.`,
    },
    protect: { details: "It takes the same globs as `owns`, and needs a worktree." },
    output: {
      type: "JSON Schema",
      details:
        "Muster reads it as draft 2020-12, unless its `$schema` names draft 7. A plan with an unknown keyword is refused. `format` is not enforced.",
    },
    check: {
      default: "the profile's",
      details:
        "An agent or an agent's token can ask only for a [named check](config.md#checks), and cannot replace a profile's check. See [How a check runs](#how-a-check-runs).",
    },
    review: {
      type: "boolean, or the name of a profile",
      default: "the plan's",
      details: prose`
        With \`true\`, the card waits in Needs you until you approve it or request changes. Its worker then gets your
        feedback with its earlier result. You may also edit the card's worktree. Read its diff again afterwards, and
        your approval takes your edits with it.

        With a profile's name, that profile reviews the card in a run of its own, under its own limits. The reviewer
        works in the card's workspace, and nothing that it writes in a worktree is merged. Its inputs are the result,
        the diff if there is one, and the card's own inputs.

        An agent gives its verdict through \`complete\`. A command or an external worker hands off \`data.verdict\`,
        which is ${codeList(REVIEW_VERDICTS, "or")}. Nothing else counts as approval. The feedback is \`data.feedback\`, or
        else the summary, and a request for changes must have some.

        \`\`\`json
        { "summary": "The feedback for the worker.", "data": { "verdict": "request_changes" } }
        \`\`\``,
    },
    rounds: {
      default: `\`${DEFAULTS.rounds}\``,
      details: `It needs a profile in \`review\`, and only the owner may set more than ${DEFAULTS.rounds}. A person also takes over when the reviewer has used up its own \`attempts\`. Retrying such a card asks the reviewer again, and does not redo the work.`,
    },
  },
});

const fanOut = keySection({
  ...ofCard,
  title: "Fan-out",
  intro: prose`
    A card with \`each\` or \`bestOf\` does no work itself, and holds no worker while it waits. Its children, \`KEY-1\`,
    \`KEY-2\` and so on, do the work with its prompt or command, its check and its bounds. Its \`estimate\` and its
    \`budget\` are those of one child. Each child works on the swarm's branch, as a card of the plan does.

    A card cannot have both keys, and a child can have neither. In JSON, a child's \`role\` is ${codeList(ROLES, "or")}.`,
  keys: {
    each: {
      details: prose`
        \`\`\`yaml
        profile: coder
        cards:
          - key: find
            prompt: List the files that still use moment.js.
            output: { type: object, required: [files], properties: { files: { type: array } } }
          - { key: migrate, each: find.files, prompt: Replace moment.js in this file., check: npm test }
        \`\`\`

        An agent finds its item in its briefing, as \`item\`. A command also gets \`MUSTER_ITEM\`, which is JSON unless
        the item is text. Muster never puts an item into a command's text. The card's own data is
        \`{results: [handoff]}\`, in the list's order.

        | When | Then |
        | - | - |
        | The list is empty | The card is done at once. |
        | The field is missing, or is not a list | The card fails, and shows what was there. If the source's \`output\` shows this in advance, the plan is refused. |
        | The list would pass [\`delegation.maxCards\`](config.md#delegationmaxcards) | The card is blocked. The owner's \`muster answer\` lets it go on. |
        | An item fails | The other items go on, and then the card fails. Retry the item alone, or retry the card for all that failed. |
        | The card has a \`review\` | Each item is reviewed. |
        | The card has \`owns\` | Every item has the same, so the items run one at a time. |
        | You dislike one item's result | Ask that item for changes, or drop it. Asking the card for changes asks all its items. |

        An item has at most ${bytes(ITEM_BYTES)}, and no NUL character. A card's results have at most
        ${bytes(RESULTS_BYTES)} together.`,
    },
    bestOf: {
      type: `whole number from 2 to ${MOST_CANDIDATES}, or a list of as many profiles`,
      details: prose`
        All the candidates start from one commit. A candidate that fails its check is out, and the card fails only if
        all are out. The card's \`review\` chooses among the rest:

        | \`review\` | The winner is |
        | - | - |
        | None | The first of the ranking. It prefers no [flag](#flags) that holds the merge, then any change over none, and then the smallest change. |
        | A profile | That profile's choice. It sees each result and diff under a letter, and is not told whose each is. It sees flagged candidates only if all are flagged. |
        | \`true\` | Your choice. |

        A judge's briefing lists the letters in \`candidates\`, and those are its first inputs. An agent chooses through
        \`complete\`. A command hands off \`{"summary": "Why.", "data": {"winner": "A"}}\`. If the judge answers
        \`"none"\`, you choose.

        Whatever the winner redoes later is reviewed as any card's work is. The other candidates that passed become
        runners-up, whose handoffs and diffs stay readable. Approving a runner-up swaps it in, until you merge the
        swarm. Muster refuses a swap if another card's commit rests on the winner's: drop that card, swap, and retry it.

        In JSON, a candidate that passed is \`done\` although it is not merged, and a runner-up is \`cancelled\`. A
        swarm's \`counts\` leave out the candidates that lost, and they do not change the exit code of \`muster run\`.

        Candidates that can write need worktrees or scratch directories, so \`workspace: dir\` is refused. A candidate's
        own git lists no rival, but a process that reads your repository's \`.git\` directly can find one.`,
    },
  },
});

export const cardSections = [work, order, bounds, safeguards, fanOut];
