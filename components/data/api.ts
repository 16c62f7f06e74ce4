import { QueryClient, useMutation } from "@tanstack/react-query";
import { Refusal } from "@/lib/board/refusal";
import { operationNames } from "@/lib/contract";
import { type Client, createClient } from "@/lib/contract/client";
import { namesFor } from "./page-names";
import { idsIn, inPlainWords } from "./plain-words";
import { withTrustGate } from "./trust-gate";

export const api = withTrustGate(withPlainWords(createClient({ url: "" })));

export const queryClient = new QueryClient({
  defaultOptions: {
    // The event stream says when something is stale. The server is often on loopback, which works with no network.
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

/** Every refusal passes through here, so that no toast or form has to reword its own. */
function withPlainWords(client: Client): Client {
  const reword = async (error: unknown) => {
    if (error instanceof Refusal) inPlainWords(error, await namesFor(idsIn(error), queryClient, client));
    throw error;
  };
  const worded = operationNames.map((name) => [
    name,
    (input: never, signal?: AbortSignal) => client[name](input, signal).catch(reword),
  ]);
  return { ...client, ...Object.fromEntries(worded) };
}

/** One operation as a mutation, which stays pending until what `onSuccess` returns has settled. */
export function useOperation<Input, Output>(
  operation: (input: Input) => Promise<Output>,
  onSuccess?: (output: Output) => unknown,
) {
  // A mutation passes a second argument, which the client would take for a signal.
  return useMutation({ mutationFn: (input: Input) => operation(input), onSuccess });
}

/** A key also stands for every key that starts with it. */
export const keys = {
  everything: [],
  status: ["status"],
  me: ["me"],
  boards: ["boards"],
  profiles: ["profiles"],
  // Whatever makes the profiles stale makes the config stale too.
  config: ["profiles", "config"],
  profilesAt: (where: object) => ["profiles", "list", where],
  project: (board: string | null) => ["profiles", "project", board],
  projectAsOpened: (dir: string) => ["project as opened", dir],
  planAsOpened: (swarmId: string) => ["plan as opened", swarmId],
  offers: ["offers"],
  trial: (noun: string, name: string, version: string | undefined) => ["trial", noun, name, version],
  needs: ["needs"],
  swarmList: ["swarm list"],
  // Whatever makes the list of swarms stale makes the overview stale too.
  overview: ["swarm list", "overview"],
  overviewAfter: (time: number | undefined) => ["swarm list", "overview", time],
  swarms: ["swarm"],
  swarm: (id: string | null) => ["swarm", id],
  allMoves: ["moves"],
  moves: (swarmId: string | null) => ["moves", swarmId],
  lastActor: (deed: string, swarmId: string | undefined) => ["lastActor", deed, swarmId],
  forecast: (id: string, brief: boolean) => ["forecast", id, brief],
  finish: (id: string) => ["forecast", id, "finish"],
  directories: ["directories"],
  outlook: (of: string, request: object | undefined) => ["outlook", of, request],
  importPreview: (request: object) => ["import preview", request],
  planning: (cardId: string | undefined) => ["card", cardId, "planning"],
  experiments: ["experiments"],
  experiment: (id: string) => ["experiments", id],
  looseCards: ["loose cards"],
  looseCardsOf: (board: string) => ["loose cards", board],
  cards: ["card"],
  card: (id: string) => ["card", id],
  waitingCards: ["waiting card"],
  waitingCard: (id: string) => ["waiting card", id],
  diffs: (id: string) => ["diff", id],
  diff: (id: string, version: string) => ["diff", id, version],
  dropPreview: (cardId: string) => ["drop preview", cardId],
  seenCommit: (cardId: string, startedAt: number | null) => ["seen commit", cardId, startedAt],
  settings: ["settings"],
  tokens: ["settings", "tokens"],
  templates: ["settings", "templates"],
  plans: ["settings", "plans"],
  schedules: ["settings", "schedules"],
  firings: (schedule: string) => ["settings", "schedules", schedule],
  webhooks: ["settings", "webhooks"],
  deliveries: ["settings", "deliveries"],
  trash: ["settings", "trash"],
  backups: ["settings", "backups"],
  shelf: (board: string, what: string) => ["settings", "shelf", board, what],
  pruningPreview: ["pruning preview"],
  activities: ["activity"],
  activity: (cardId: string) => ["activity", cardId],
  allLiveRuns: ["live runs"],
  liveRuns: (swarmId: string | undefined) => ["live runs", swarmId],
  liveFiles: (swarmId: string | undefined) => ["live files", swarmId],
  concerns: (swarmId: string | undefined) => ["concerns", swarmId],
  briefing: (runId: string) => ["briefing", runId],
  transcript: (runId: string) => ["transcript", runId],
  transcriptPage: (runId: string, from: number) => ["transcript page", runId, from],
};
