import { expect, test } from "vitest";
import { withAgent } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";

test("a call's id that has to be replaced gets one that Mistral's models take", async () => {
  const board = await withAgent(inTurns({ calls: [{ ...call("list"), id: "7kQ2mXp9a" }] }, complete("Done.")));
  await board.runCard();
  const { tool_call_id: id } = board.model.requests[1].body.messages.at(-1);
  expect(id).toMatch(/^[a-z][a-z0-9]{8}$/);
});
