import { z } from "zod";
import { contract, type OutputOf } from "../../contract";
import { briefingText, PAGE_CHARACTERS, READ_MESSAGES } from "../../runners/briefing-text";
import { peersText } from "../../runners/message-text";
import { asRun, claimField } from "../as-run";
import type { Caller } from "../caller";
import { inSlices, waitField } from "../collect";
import { mcpTool } from "../tool";

const HOW_TO_GIVE_VERDICT =
  'This is a review. Call complete with "data": {"verdict": "approve"} or {"verdict": "request_changes"}. Words alone approve nothing.';

const HOW_TO_TALK =
  "Its swarm is hybrid: you may call send_message and notes, and should call read_messages before you complete.";

const claim = mcpTool({
  name: "claim",
  operation: "claim",
  description: ({ keepAlive }) =>
    `${contract.claim.description}${keepAlive ? " They are sent for you." : ""} Do the card yourself, then call complete or fail.`,
  input: contract.claim.input.extend({
    profile: contract.claim.input.shape.profile.describe("An external profile."),
    wait: waitField,
  }),
  async call({ profile, wait }, visit) {
    for await (const seconds of inSlices(wait, visit)) {
      visit.report(`Waiting for a card of "${profile}".`);
      const claimed = await visit.ask((api) => api.claim({ profile, wait: seconds }, visit.signal));
      if (!claimed) continue;
      // Left alone, the lease on a card that nobody heard of runs out, and the card is offered again.
      if (!visit.signal.aborted) visit.keepAlive?.(claimed.run);
      return claimText(claimed, visit);
    }
    return `No card of "${profile}" is ready. Call claim again to go on waiting.`;
  },
});

function claimText(
  { run, briefing, constraints, workspace, peers }: NonNullable<OutputOf<"claim">>,
  { keepAlive }: Caller,
): string {
  const howToReadMore = `Call show with {"id": "${briefing.card.id}"} for the ids of its inputs, and show those.`;
  const lease = keepAlive
    ? "Heartbeats are sent for you."
    : `Call heartbeat with it at least every ${run.lease} seconds, or you lose the card.`;
  return [
    `Card ${briefing.card.id} is yours (attempt ${run.attempt}). Its directory is ${workspace}.`,
    `Call complete or fail with {"claim": "${run.id}.${run.token}"}. ${lease}`,
    ...(briefing.review && !briefing.candidates ? [HOW_TO_GIVE_VERDICT] : []),
    ...(peers ? [`${HOW_TO_TALK} ${peersText(peers)}`] : []),
    "",
    briefingText(briefing, { constraints, room: PAGE_CHARACTERS, howToReadMore, howToReadMessages: READ_MESSAGES }),
  ].join("\n");
}

const heartbeat = mcpTool({
  name: "heartbeat",
  operation: "claim",
  description:
    "Renew the lease on a card that you claimed, and hear what it has been told. If this fails, the card is no longer yours: stop.",
  input: contract.heartbeatRun.input.omit({ id: true }).extend({ claim: claimField }),
  async call({ claim, ...input }, visit) {
    const { lease, feedback } = await asRun(claim, visit, (api, id) => api.heartbeatRun({ id, ...input }));
    return [`It is yours for another ${lease} seconds.`, ...feedback].join("\n\n");
  },
});

const handoff = contract.completeRun.input.shape;

const complete = mcpTool({
  name: "complete",
  operation: "claim",
  description: `${contract.completeRun.description} Its summary is the result itself, for someone who saw none of your work.`,
  input: z.strictObject({
    summary: handoff.summary.describe("The result, in words."),
    data: handoff.data.describe("The result as JSON, if the card asks for that."),
    artifacts: handoff.artifacts.describe("The paths of files in its directory to hand on."),
    claim: claimField,
  }),
  async call({ claim, ...input }, visit) {
    await asRun(claim, visit, (api, id) => api.completeRun({ id, ...input }));
    return "Recorded.";
  },
});

const fail = mcpTool({
  name: "fail",
  operation: "claim",
  description: contract.failRun.description,
  input: z.strictObject({ error: contract.failRun.input.shape.error.describe("What went wrong."), claim: claimField }),
  async call({ claim, ...input }, visit) {
    await asRun(claim, visit, (api, id) => api.failRun({ id, ...input }));
    return "Recorded.";
  },
});

export const claimTools = [claim, heartbeat, complete, fail];
