import type { Spending } from "../../board/budget";
import { groupBy } from "../../board/lists";
import type { Run } from "../../board/run";
import { oneNamed } from "../../board/unknown-name";
import type { LiveRunView } from "../../contract/live";
import type { Call, Handler } from "../../operations/call";
import { budgetView, cardViews } from "../../operations/card-view";
import { seesCard, seesOutput } from "../../operations/rights";
import { concernsAbout } from "./concerns";
import { askGit, filesOf } from "./touched-files";

export const listLiveRuns: Handler<"listLiveRuns"> = async ({ swarm: swarmId, board, git }, call) => {
  const { store, dispatcher } = call;
  if (swarmId !== undefined) store.swarms.get(swarmId);
  if (board !== undefined && !call.scope) oneNamed("board", board, store.boards.all());
  const wanted = () =>
    store.runs
      .live()
      .filter((run) => (swarmId ?? run.swarmId) === run.swarmId && seesOutput(run.swarmId, call))
      .filter((run) => board === undefined || store.swarms.get(run.swarmId).board === board)
      .filter((run) => !call.scope || seesCard(store.cards.get(run.cardId), call));
  // One at a time, so that watching takes little from the work.
  for (const run of git ? wanted() : []) {
    const pulse = dispatcher.supervisor.pulseOf(run);
    if (pulse) await askGit(run, pulse, call);
  }
  const runs = viewsOf(wanted(), call);
  const age = (a: LiveRunView, b: LiveRunView) => (a.card.startedAt ?? 0) - (b.card.startedAt ?? 0);
  return {
    runs: runs.sort(
      (a, b) => b.concerns.length - a.concerns.length || age(a, b) || a.card.key.localeCompare(b.card.key),
    ),
  };
};

function viewsOf(runs: Run[], call: Call): LiveRunView[] {
  const { store, dispatcher } = call;
  const details = store.cardDetails.withIds(runs.map(({ cardId }) => cardId));
  const cards = new Map(cardViews(details, call, true).map((card) => [card.id, card]));
  return [...groupBy(runs, ({ swarmId }) => swarmId)].flatMap(([swarmId, own]) => {
    const { id, title, board, loose } = store.swarms.get(swarmId);
    const live = own.map((run) => ({ run, profile: cards.get(run.cardId)?.profile, ...spentBy(run, call) }));
    // In a swarm's first wave no card is done, so those that are running count too.
    const spenders = live.filter(({ tokens }) => tokens > 0);
    const peers = [...spenders, ...(spenders.length > 0 ? store.requests.latestSpendersOf(swarmId) : [])];
    return live.flatMap((spender) => {
      const { run, profile } = spender;
      const [card, pulse] = [cards.get(run.cardId), dispatcher.supervisor.pulseOf(run)];
      if (!card || !pulse) return [];
      const alike = peers.filter((peer) => peer !== spender && peer.profile === profile);
      return {
        id: run.id,
        swarm: { id, title, board, loose },
        card,
        profile: run.profile.name,
        secondsSinceProgress: pulse.secondsSinceProgress,
        files: filesOf(run, pulse, call),
        concerns: concernsAbout(run, pulse, spender, alike),
      };
    });
  });
}

function spentBy({ cardId, profile }: Run, { store, gateway }: Call): Spending {
  const arriving = gateway.budgets.arriving("card", cardId);
  const { spentTokens: tokens, spentUsd: usd } = budgetView(profile, store.requests.spentByCard(cardId), arriving);
  return { tokens, usd };
}
