import { EVENTS_PER_PAGE } from "../../../store/events";
import { likeCommand, type Topic } from "./topic";

export const SWARMS: Topic[] = [
  {
    title: "Swarms",
    routes: {
      createSwarm: [
        "All the plan's faults are reported together, and nothing is stored if it has any. With a run's token, the plan becomes one batch of that card's children. `base` and `cwd` are ignored for an agent.",
        "If the plan says `workspace: scratch`, `dir` is ignored unless `workspace` is given too. If the repository's `muster.yaml` is not trusted, you get 409, and `untrusted` names the repository.",
      ],
      listSwarms: [
        "The status `stopped` matches swarms that only cancelled cards keep from finishing, and `failed` includes those.",
      ],
      getSwarm: [
        "`muster run --json` prints the same document. To follow the swarm without a gap, pass its `lastEventId` to `streamEvents`.",
      ],
      getSwarmUpdate: [
        "Use it to follow a large swarm. `cards` has only the cards that an event has been about since `after`, and those whose runs are waiting.",
        `You get every card, and \`whole\` is true, if you gave no \`after\`, if your token is narrowed, if ${EVENTS_PER_PAGE} events or more have passed, or if anything but a card's settings or place has been edited.`,
      ],
      startSwarm: [],
      pauseSwarm: [],
      resumeSwarm: [],
      cancelSwarm: [],
      retrySwarm: [likeCommand("retry")],
      setSwarmBudget: ['`"none"` removes a limit. A limit that is already spent is refused.'],
      adoptConfig: [likeCommand("adopt-config")],
      approvePhase: [],
      shelveSwarm: [likeCommand("shelve")],
      unshelveSwarm: [],
    },
  },
  {
    title: "Editing and the trash",
    about: [
      "An edit is checked as a plan is. `muster edit` says what can change when, and `muster undo` says what comes back from the trash.",
    ],
    routes: {
      editSwarm: [],
      addPhase: [],
      editPhase: [],
      deletePhase: [],
      editCard: [],
      moveCard: [],
      deleteCard: [],
      listTrash: ["A card, a phase, an attachment and an experiment keep their own ids there."],
      restoreFromTrash: ["A reviewer may bring back only attachments."],
      eraseFromTrash: [],
    },
  },
];
