import { budgetSchema } from "../../../../lib/board/budget";
import { SIZES } from "../../../../lib/board/limits";
import { planSchema } from "../../../../lib/board/plan";
import { figure } from "../../../../lib/board/prose";
import { HEADROOM } from "../../../../lib/gateway/budgets";
import { BYTES_PER_TOKEN } from "../../../../lib/gateway/cost";
import { OWNERS_PLAN_KEYS } from "../../../../lib/operations/owner-only";
import { WORKTREE_KEYS } from "../../../../lib/plan/check-safeguards";
import { SHARED_BY } from "../../../../lib/plan/rehearsal";
import { codeList } from "../../markdown";
import { prose } from "../../prose";
import { keySection, shapeTable } from "../section";

const ofPlan = {
  schema: planSchema,
  facts: (key: string) => [["dir", ...OWNERS_PLAN_KEYS].includes(key) && "Only the owner may set it."],
};

const swarm = keySection({
  title: "The swarm",
  intro: prose`
    A plan that is saved as a draft runs nothing until it is started, and its cards need not yet say who does them.
    Cards can be added to a swarm at any time, even after it has settled. A draft card holds up only the cards that name
    it in \`after\`.`,
  ...ofPlan,
  keys: {
    title: { default: "the first line of the goal, or else the first card's title" },
    goal: {},
    board: { default: "`default`" },
    profile: { default: "the project file's, or else the board's" },
    phases: {
      details: prose`
      A swarm has at most ${figure(SIZES.phasesPerSwarm)} phases. Each takes [the keys of a phase](#a-phase).`,
    },
    cards: {
      details: prose`
      A swarm has at most ${figure(SIZES.cardsPerSwarm)} cards. Each takes [the keys of a card](#a-card).`,
    },
    workers: {
      default: "no limit of its own",
      details: prose`
        A card starts only when there is room under four worker limits: its phase's, its swarm's, [its
        profile's](config.md#profilesworkers) and [the server's](config.md#limitsworkers).

        Between swarms, a free worker goes to the swarm that has the fewest runs. If several have equally few, it goes
        to the one that was served longest ago. All loose cards together count as one swarm. Muster never stops a run to
        make room.`,
    },
    topology: {
      default: "`centralized`",
      details: prose`
        In a \`centralized\` swarm, results travel only as handoffs. Agents are not offered [the tools for
        messages](worker-tools.md#messages-and-notes), and the routes for messages answer 403.

        Peers can agree with each other and both be wrong. A \`hybrid\` swarm therefore gets a warning unless one final
        card comes after all the rest.`,
    },
    delegation: {
      default: "the profile's, or else the config's",
      details:
        "Its one key is [`sequential`](config.md#delegationsequential). A plan's setting outranks a profile's and the config's.",
    },
  },
});

const spending = keySection({
  title: "Spending",
  ...ofPlan,
  keys: {
    budget: {
      default: "no limit",
      details: prose`
        A budget has either or both of these keys, wherever it is written:

        ${shapeTable(budgetSchema, {})}

        Before each request, Muster reserves its estimated input and ${HEADROOM} times its limit on output, so cards
        that run side by side cannot all spend the same remainder. If the budget is only short because other requests
        have reserved it, the request waits until they finish. Muster meters an answer as it arrives, and ends it if it
        passes its reservation.

        When too little is left, the card is blocked and keeps its work. It carries on once you raise the budget, on the
        board or with \`muster budget\`.

        **A limit in USD needs a price.** Under such a limit, Muster passes over any model that has no
        [price](config.md#endpointsprices). If that leaves a card with no model, Muster refuses to start the swarm, to
        queue the card or to edit it in the queue. A card that is already in the swarm is blocked before its next
        request.

        Spending can pass a budget in two ways:

        - Muster estimates a run's first input at ${BYTES_PER_TOKEN} bytes to a token, and later inputs at the rate that
          the server counted. Denser text can overshoot by the difference, once for each request in flight.
        - An agent program [on its own login](providers.md#on-your-own-login) is charged only after each turn.

        If a server reports no usage, or an answer breaks off, Muster charges its own estimate and shows the cost as
        unknown.`,
    },
  },
});

const place = keySection({
  title: "Where cards work",
  ...ofPlan,
  keys: {
    dir: {
      default: "the board's directory, or else the one in which you ran `muster run`",
      details:
        "A relative path starts at the plan's file. Over the API it starts at `base`, or else at the board's directory.",
    },
    workspace: {
      default: "see below",
      details: prose`
        | Value | Cards work in |
        | - | - |
        | \`dir\` | The swarm's directory, all of them together. Use \`owns\`, \`after\` or a sequence for cards that change the same files. |
        | \`scratch\` | An empty directory each, in Muster's home. A card keeps its directory from one attempt to the next. |
        | \`worktree\` | A git worktree each. See [How worktrees work](#how-worktrees-work). |

        If the plan names no workspace, the first of these rules that fits decides:

        1. A plan that has ${codeList(WORKTREE_KEYS, "or")}, or a card with \`protect\`, gets \`worktree\`.
        2. A plan with no directory gets \`scratch\`.
        3. In a git repository, a plan gets \`worktree\` if it has a \`check\`, if one of its agents can write, or if a
           card has \`bestOf\` or a \`url\`.
        4. Any other plan gets \`dir\`.

        If worktrees cannot be cut, as in a repository with no commit, a plan under rule 1 is refused. One under rule 3
        gets \`dir\` and a warning. Only the owner may ask for \`dir\`.

        A swarm gets a warning when two of its agents could write in one plain directory at once.`,
    },
    base: { details: "Cards do not see your uncommitted changes, and a warning says so when you have some." },
    setup: {
      details: prose`
        Use it to install packages and submodules. It runs after \`copy\`, in [the same shell as a
        check](#how-a-check-runs).

        Nothing that \`setup\` or \`copy\` does counts as a card's change, even if a worker commits it. Muster takes
        their edits to tracked files out again, unless the worker has rewritten those lines.`,
    },
    copy: {
      details: prose`
        The paths are files or folders within the swarm's directory. A link that leads to the repository's own files
        stays a link, so it leads to the card's version of them. Any other link is followed.`,
    },
    sandbox: {
      default: "the profile's, or else the config's",
      details:
        "It takes the same values as [the config's `sandbox`](config.md#sandbox). Only the owner adds cards to a swarm whose plan has it.",
    },
  },
});

const safeguards = keySection({
  title: "What every card is held to",
  ...ofPlan,
  keys: {
    check: {
      details: prose`
        The value is a command, or the name of one under [\`checks\`](config.md#checks). It applies to every card except
        a delegated child. See [How a check runs](#how-a-check-runs).`,
    },
    protect: {
      details:
        "It takes the same globs as [`owns`](#cardsowns), and needs worktrees. An attempt that changes one of these files fails.",
    },
    holdout: {
      details: prose`
        The paths lie within the swarm's directory. Every check gets these files, in place of any that have the same
        names.

        The sandbox hides them from the swarm's workers, and is turned on for that even in a plan of commands. The
        held-out files of a project file are hidden from every confined process. They are **not** hidden from an
        external worker, from a card with \`sandbox: false\` or from the built-in agent's MCP servers. Under
        \`workspace: dir\`, a project's are not hidden from the built-in agent's file tools either.

        A worker's code could print the held-out tests, so what a check prints while it has them goes only to
        \`holdout.log\` in the run's folder. The worker is told how the check fails without them. If it passes without
        them, the worker is told only that held-out tests fail.`,
    },
    rehearse: {
      default: "`true`, unless the plan has only `run` cards and no `check`",
      details: prose`
        Before the first card of a worktree swarm starts, Muster tries these commands on the base. It reports the time
        and the memory that each takes.

        | It tries | The swarm is held if |
        | - | - |
        | \`setup\` | It fails. |
        | The plan's \`check\` | It fails. |
        | Each profile's \`check\`, and any check that ${SHARED_BY} or more cards share | It cannot start, as when its program is missing. It may fail, because the cards may be there to make it pass. |

        The rehearsal leaves out cards that go to other machines, and checks that name their own card's variables.

        After you mend the cause, \`muster retry SWARM\` rehearses again. It takes up what you have since committed to
        the base's branch, or trusted in the project file. Editing \`setup\`, \`copy\`, \`check\`, \`holdout\`,
        \`sandbox\` or the cards' checks also rehearses a held swarm again. \`muster resume SWARM\` goes on regardless.`,
    },
    review: {
      type: "boolean, or the name of a profile",
      details: "It takes the same values as [a card's `review`](#cardsreview). A card with `review: false` is exempt.",
    },
  },
});

export const swarmSections = [swarm, spending, place, safeguards];
