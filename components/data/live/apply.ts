import type { Event } from "@/lib/board/event";
import { isAgent } from "@/lib/board/profile";
import type { Activity, Status } from "@/lib/contract/status";
import type { StreamMessage } from "@/lib/contract/stream";
import type { CardDetail } from "@/lib/contract/views";
import { keys, queryClient } from "../api";
import { noteMove } from "../moves";
import { refresh, refreshProfiles, refreshSwarm } from "../refresh";

/** They change a swarm's diff, and no card is done by them. */
const BRANCH_MOVES: Event["type"][] = ["swarm.rebuilt", "swarm.updated", "swarm.merged"];

export function applyMessage(message: StreamMessage): void {
  if (message.kind === "event") applyEvent(message.event);
  else if (message.kind === "activity") applyActivity(message.activity);
  else applyStatus(message.status);
}

/** Activity and output are never replayed, and a first connection has no event to resume from. */
export function catchUp(): void {
  queryClient.setQueriesData({ queryKey: keys.activities }, null);
  // A server that was put back to a backup has never heard of these.
  queryClient.setQueriesData({ queryKey: keys.allMoves }, []);
  refresh(keys.everything);
}

function applyEvent(event: Event): void {
  const { type, swarmId, cardId } = event;
  if (type.startsWith("board.")) refresh(keys.boards, keys.profiles, keys.overview);
  if (type.startsWith("machine.") || type === "project.trusted") refreshProfiles();
  // What holds up an experiment is what holds the cards of its trial.
  if (type.startsWith("experiment.") || (swarmId && !type.startsWith("run."))) refresh(keys.experiments);
  if (type === "card.started" && cardId) queryClient.setQueryData(keys.activity(cardId), null);
  if (type === "profile.rested" || type === "profile.woken") {
    refreshProfiles();
    refresh(keys.needs, keys.swarmList);
  }
  // A swarm that starts or settles changes the firings, the deliveries and what a token has spent.
  if (!cardId) refresh(keys.settings);
  if (type === "card.attached" || type === "card.detached") refresh(keys.trash);
  if (swarmId && type === "swarm.paused") refresh(keys.lastActor(type, swarmId));
  if (type === "swarm.merged") refresh(keys.waitingCards);
  if (swarmId && BRANCH_MOVES.includes(type)) refresh(keys.diffs(swarmId));
  if (cardId) refresh(keys.waitingCard(cardId), keys.allLiveRuns);
  if (swarmId && !noteMove(event)) refreshSwarm(swarmId);
}

function applyActivity({ cardId, runId, text }: Activity): void {
  queryClient.setQueryData(keys.activity(cardId), text);
  refresh(keys.transcript(runId));
  // An answer is metered as it arrives, which makes no event.
  const profile = queryClient.getQueryData<CardDetail>(keys.card(cardId))?.resolvedProfile;
  if (profile && isAgent(profile)) refresh(keys.card(cardId));
}

function applyStatus(status: Status): void {
  const before = queryClient.getQueryData<Status>(keys.status);
  queryClient.setQueryData(keys.status, status);
  const reconfigured = before?.config.version !== status.config.version;
  if (reconfigured || before?.workers.busy !== status.workers.busy) refreshProfiles();
  if (reconfigured) refresh(keys.webhooks, keys.schedules);
}
