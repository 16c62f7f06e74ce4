import { milliseconds, names } from "../../../board/prose";
import type { WaitCause } from "../../../contract/reports";
import { MS_PER_LINE, SAMPLE_MS } from "../../event-stream";
import { likeCommand, type Topic } from "./topic";

const CAUSES: Record<WaitCause, string> = {
  server_limit: "A worker, under the server's limit. When several limits are full, the narrowest is named.",
  swarm_limit: "A worker, under the swarm's limit.",
  phase_limit: "A worker, under the phase's limit.",
  profile_limit: "A worker, under the profile's limit.",
  review_limit: "Room under `limits.reviews`.",
  owns: "Files that another card owns.",
  merge_queue: "Its turn to merge.",
  memory: "Enough free memory.",
  disk: "Enough free disk.",
  tool_limit: "A tool slot.",
  endpoint_limit: "Room under an endpoint's limits.",
  budget: "Budget that other requests had reserved.",
  endpoint_rest: "The end of an endpoint's rest.",
  profile_rest: "A resting profile to be woken.",
  retry: "The end of the pause after a failed attempt.",
  deferred: "The end of a deferral.",
  gate: "A person to open its phase.",
  review: "A person to review it or accept its flags, or to reopen it once it was done.",
  permission: "A person to allow an action.",
  person: "A person to answer, raise a budget, retry, deal with a failed rehearsal or queue a draft.",
  paused: "Its swarm to be resumed.",
  rehearsal: "The trial of the setup and the checks on the base.",
  final_check: "The checks on the finished branch.",
  children: "Its children.",
  message: "A message from a peer.",
  slot: "A worker to resume with, after such a wait.",
  claim: "An external worker to claim it.",
  machine: "A machine of its queue.",
  outside: "A card of another swarm.",
  not_added: "Being added to the swarm at all.",
  off: "Muster to be started. After a crash, this counts from the last thing on the swarm's record.",
  stopping: "Cancelled runs, or others of its sequence, to end.",
  dispatcher: "The dispatcher to commit.",
};

export const READING: Topic[] = [
  {
    title: "Events",
    about: [
      "A token gets only the events of what it may see. Only the owner gets those about tokens, trust, templates, saved plans, schedules, experiments, webhooks and the trash. A `schedule.fired` that started a swarm goes to whoever may see that swarm.",
    ],
    routes: {
      streamEvents: [
        "It is a stream of server-sent events, and begins with new events unless you name the last one that you have. A reader that stalls holds up nobody, and misses no event.",
        "Each stored event is an unnamed message with an `id`. Two named messages share the stream. They have no id, and are never replayed.",
        names("Name", "What it carries", {
          status: `The answer of \`getStatus\`. It comes first on every connection, and then when it changes. While runs are live, it is sampled every ${milliseconds(SAMPLE_MS)}.`,
          activity: `A live run's latest line, as \`{swarmId, cardId, runId, text}\`. Each reader gets about ${1000 / MS_PER_LINE} lines a second at most. A line that a later one overtakes is never sent, but the transcript has them all.`,
        }),
      ],
      listEvents: ["A page may be short before the last one, so go on until `next` is null."],
    },
  },
  {
    title: "Overviews and reports",
    about: ["A token that is limited to some boards or profiles gets only what it may see."],
    fields: { board: "Only what is on this board." },
    routes: {
      listNeeds: [],
      listLiveRuns: ["`muster list` says what makes a run looping, silent or costly."],
      getOverview: ["A loose card is listed as a swarm that has a `cardId`."],
      getCost: [likeCommand("cost")],
      getReport: [
        `A token that may see only some of the swarm's cards is refused. ${likeCommand("report")}`,
        "When several things hold a card at once, the time goes to the one that a free worker would have helped least: first a person or a pause, then `off`, then owned files, and last a limit on workers. Waits are read against the plan as it is now, so those of a card that was moved count for its new phase.",
        names("Cause", "The card waited for", CAUSES),
      ],
      getTimeline: ["A token that may see only some of the swarm's cards is refused."],
    },
  },
];
