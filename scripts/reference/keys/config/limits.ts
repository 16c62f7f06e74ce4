import { configSchema } from "../../../../lib/board/config";
import { bytes, figure, milliseconds } from "../../../../lib/board/prose";
import { retentionSchema } from "../../../../lib/board/retention";
import { LOOK_AGAIN_MS } from "../../../../lib/dispatcher/dispatcher";
import { LOOP_ALLOWANCE, PROCESS_ALLOWANCE } from "../../../../lib/dispatcher/headroom/demand";
import { SETUP_ALLOWANCE } from "../../../../lib/dispatcher/headroom/disk-room";
import { DISK_PATIENCE_MS, RUNS_RECALLED } from "../../../../lib/dispatcher/headroom/headroom";
import { STEADY_MS } from "../../../../lib/dispatcher/headroom/memory-room";
import { RUNS_KEPT } from "../../../../lib/dispatcher/headroom/peaks";
import { EVERY_MS, FIRST_AFTER_MS } from "../../../../lib/features/upkeep/retention";
import { prose } from "../../prose";
import { keySection } from "../section";

const limits = keySection({
  title: "Limits on the server",
  intro: prose`
    These apply at once, also to swarms that are under way. A size is written with its unit, such as \`512MB\` or
    \`1.5GB\`. [Limits](limits.md) lists those that cannot be changed.`,
  prefix: "limits.",
  schema: configSchema.shape.limits.unwrap(),
  keys: {
    workers: {
      details:
        "It counts the runs of all machines together. A run that waits for its children or for a peer does not count.",
    },
    tools: {
      details:
        "It counts checks, and the tool calls of the built-in agent. An agent program runs its own tools, outside this limit.",
    },
    reviews: {
      default: "no limit",
      details: "Rework and children are exempt, and cards that are running already will still arrive for review.",
    },
    requestsPerMinute: {
      details:
        "The minute is one of the clock. Past the limit, a request gets 429 with `Retry-After`. The home's own token has no limit. A token shares its limit with all the runs that it claims.",
    },
    freeMemory: {
      details: prose`
        A run starts if its expected peak fits in the available memory, less this limit, and less what live runs are
        still expected to grow by. If no run is live, one always starts. A run that waits for its children or its peers
        does not count as live, and is never held when it resumes.

        A held card stays queued, with \`memory\` as its \`waitingOn.kind\`. It starts within
        ${milliseconds(LOOK_AGAIN_MS)} of there being room, and the cards behind it do not overtake it.

        | The run | Its expected peak |
        | - | - |
        | Has handed off before with the same profile or command, check, \`setup\` and directory | The highest peak among the last ${RUNS_KEPT} such runs and those that are live. |
        | Is new | The highest peak of its profile's runs or of its swarm's commands, and at least ${bytes(PROCESS_ALLOWANCE)} above its own. That allowance is divided by one more than the number of such runs that are set up and have not grown for ${milliseconds(STEADY_MS)}. |
        | Only merges, goes to a queue, or goes to an external worker with no check or \`setup\` here | Nothing, so it is never held. |

        For the built-in agent and external workers, the allowance is ${bytes(LOOP_ALLOWANCE)}, because \`limits.tools\`
        already bounds their processes. Peaks include checks and \`setup\`. A server that starts recalls the peaks of
        the last ${figure(RUNS_RECALLED)} runs.

        On Linux, the available memory is the least of \`MemAvailable\` and the room in each cgroup that Muster is in or
        can see above it. The default is then a share of the cgroup's limit. A cgroup's file cache counts as room, and
        swap does not. On macOS, Muster reads \`kern.memorystatus_level\`, which has not been tried.

        - Only starts are held. Muster stops and caps no run, so a run that takes more than the machine has still
          exhausts it.
        - A first burst can be too large, if its runs stay small for some seconds and then all grow. Run one first, or
          lower \`workers\`.
        - Memory outside a run's own processes, as in a Docker container, counts once it is taken and is not foreseen.
        - The machines of a queue are not watched. Give each a capacity that it can bear.`,
    },
    freeDisk: {
      details: prose`
        It applies to the disk that holds the home. A held card stays queued, with \`disk\` as its \`waitingOn.kind\`.

        Muster expects a new worktree to be as large as the largest that it has measured since it started, of that
        repository with that \`setup\` and \`copy\`. Until it has measured one, it counts the committed files, and
        ${bytes(SETUP_ALLOWANCE)} more for a \`setup\` while other runs are live. A card with a check needs as much
        again for the clean checkout. Worktrees that are still being made count at their full size.

        If a card does not fit and no run is live, Muster removes the checkouts that it keeps for later checks. After
        ${milliseconds(DISK_PATIENCE_MS)} it blocks the card, which uses no attempt. Free some space, perhaps with
        \`muster prune\`, and retry the card.

        Muster does not foresee other workspaces, caches outside the worktree, or what a check builds. Files that
        worktrees share by links, as pnpm's do, are counted for each worktree.`,
    },
  },
});

const retention = keySection({
  title: "Retention ages",
  intro: prose`
    Muster keeps everything unless you set an age. Each age is a day or more, and counts from the swarm's end. It counts
    anew when the swarm is unshelved, imported or restored, or gets something back from the trash.

    \`\`\`yaml
    retention: { shelve: 30d, workspaces: 30d, logs: 90d, events: 365d }
    \`\`\`

    \`logs\`, \`events\` and \`workspaces\` touch a swarm only if it is shelved or all its cards are done. Cards,
    handoffs, artifacts, attachments, messages, spending and git branches always stay. The database reuses the room that
    it frees, and does not shrink.

    \`muster serve\` applies the ages ${milliseconds(FIRST_AFTER_MS)} after it starts or they change, and then every
    ${milliseconds(EVERY_MS)}. \`muster prune\` applies them at once.`,
  prefix: "retention.",
  schema: retentionSchema,
  keys: {
    shelve: {},
    logs: {},
    events: {
      details:
        "The swarm's report then warns that it lacks some waits. Deliveries of webhooks are deleted at the same age. Events stay until the webhooks have been told of them.",
    },
    workspaces: {
      details: prose`
        | Workspace | Its work counts as saved when |
        | - | - |
        | A worktree | It is on the card's branch with nothing uncommitted. It has no submodule, and no ignored file except those of \`copy\` and \`setup\`. A retry checks the branch out again. |
        | A scratch directory | It has no file, or each file is the same as an artifact of its card. |

        Muster keeps any other workspace, and names it for you to delete. It leaves the folders of an experiment's
        trials alone.`,
    },
  },
});

export const limitSections = [limits, retention];
