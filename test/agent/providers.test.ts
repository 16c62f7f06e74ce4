import { expect, test } from "vitest";
import { findModel } from "../../lib/config/models";
import { connect } from "../../lib/runners/model/providers";
import { withAgent } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";

test.each([
  [{ keyEnv: "KEY" }, "max_completion_tokens"],
  [{ url: "http://127.0.0.1:1" }, "max_tokens"],
])("the endpoint %o is told its limit on output as %s", async (endpoint, field) => {
  const bodies = [];
  // It stands in for the network, so nothing is sent.
  const fetch = async (_, { body }) => {
    bodies.push(JSON.parse(body));
    return new Response("");
  };
  const { model } = await connect({ choice: findModel("e/m", { endpoints: { e: endpoint } }), fetch, heard() {} });
  await model.doStream({ prompt: [], maxOutputTokens: 100 });
  expect(Object.entries(bodies[0]).filter(([name]) => name.startsWith("max_"))).toEqual([[field, 100]]);
});

test("a call's id that has to be replaced gets one that Mistral's models take", async () => {
  const board = await withAgent(inTurns({ calls: [{ ...call("list"), id: "7kQ2mXp9a" }] }, complete("Done.")));
  await board.runCard();
  const { tool_call_id: id } = board.model.requests[1].body.messages.at(-1);
  expect(id).toMatch(/^[a-z][a-z0-9]{8}$/);
});
