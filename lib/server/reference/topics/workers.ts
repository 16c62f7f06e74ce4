import type { Topic } from "./topic";

export const WORKERS: Topic[] = [
  {
    title: "Delegating",
    fields: {
      tasks:
        "The batch. A task's `after` names tasks of this batch or earlier children, and a key that is used again means the newest.",
    },
    routes: {
      delegate: [
        "The whole batch is checked before any task exists. With any token but a run's, the batch becomes a swarm. A task's own profile outranks the call's, and a child with neither takes its parent's.",
        "A failure, a timeout and a cancel are results too. If `wait` passes first, the answer says that the work is still running, and `getDelegation` waits again.",
      ],
      getDelegation: [],
      describeDelegation: [],
    },
  },
  {
    title: "External workers",
    about: [
      "Any program can do the cards of a profile with `external: true`. It claims a card with a `worker` or an `agent` token, and then uses the run's token that the claim gives it. A claim outlasts a restart of the server.",
      "A worker that is silent for longer than the profile's `lease` loses the card, which is offered again and uses no attempt. Whatever the worker sends after that, or after a cancel, gets 409.",
      "The run is held to the token that claimed it. The run and its descendants delegate only to that token's profiles, spend from its daily budget and share its rate. Revoking the token ends the run.",
    ],
    fields: {
      profile: "The external profile to take a card of.",
      summary: "The result, in words.",
      data: "The result as JSON. It must fit the card's `output`, if it has one.",
      artifacts: "The paths of files to hand on.",
      error: "What went wrong. The next attempt is told.",
    },
    routes: {
      claim: ["It answers 204 if no card is ready in time."],
      heartbeatRun: [],
      completeRun: [
        "It gets 400 while one of the card's children is unfinished. An artifact must be in the card's workspace, on the server's machine. Unless the owner's token made the claim, the file must also have changed since the claim.",
      ],
      failRun: [],
    },
  },
  {
    title: "Messages",
    about: [
      "Cards talk only in a swarm with `topology: hybrid`. In any other, a run gets 403. `muster send` has the limits.",
    ],
    fields: { text: "The note." },
    routes: {
      listPeers: [],
      sendMessage: [],
      readMessages: [],
      listMessages: [],
      downloadMessageArtifact: [],
      listNotes: [],
      addNote: [],
    },
  },
  {
    title: "Machines",
    about: [
      "`muster worker` calls these routes, and they do not count against a worker token's rate. If a worker and a board speak different versions of this protocol, the check-in is refused and says which one to upgrade.",
    ],
    fields: {
      protocol: "The version of this protocol that the worker speaks.",
      name: "What the board calls the machine.",
      queue: "The queue that it serves.",
      capacity: "The most runs that it takes at once.",
      state: "How the worker stands.",
      reports: "Output and results, in order.",
      "reports.kind": "What it reports.",
      "reports.order": "The id of the order that it answers.",
      "reports.value": "The order's result.",
      "reports.message": "Why the order failed.",
      "reports.text": "The output, the activity or the refusal.",
      "reports.entries": "Entries for the run's transcript.",
      "reports.reason": "Why the machine gives the run up.",
    },
    routes: { checkIn: [], claimRun: [], takeOrders: [], sendReports: [] },
  },
];
