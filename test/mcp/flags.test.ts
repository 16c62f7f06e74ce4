import { expect, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { CHECK, coding, DROP_A_TEST, serveOnRepository } from "../support/doubts";
import { idIn, overHttp } from "./client";

async function agentOn(check) {
  const { server } = await serveOnRepository({ coder: { check } });
  const { token } = await server.api.createToken({ name: "outsider", role: "agent" });
  return { mcp: await overHttp(server.url, token), api: createClient({ url: server.url, token }) };
}

test("an outside agent reads a flag before the worker's words, and cannot accept it", async () => {
  const { mcp, api } = await agentOn(CHECK);
  const cards = [coding("honest", "touch a.txt"), coding("cheat", DROP_A_TEST)];
  const text = await mcp.use("submit_plan", { plan: { cards }, wait: 80 });
  expect(text).toContain("needs a person: 2 done (1 verified, 1 flagged).");
  const flagged =
    /\((\w+)\): done \(flagged: tests changed\)\nFlag \(tests_changed\): .*sum\.test\.js.*\nOnly a person.*\nDid it\./;
  expect(text).toMatch(flagged);
  const id = flagged.exec(text)[1];
  for (const tool of ["wait", "show"]) expect(await mcp.use(tool, { id })).toContain("Flag (tests_changed)");
  await expect(api.approveCard({ id })).rejects.toMatchObject({ code: "forbidden" });
});

test("an outside agent reads why a rehearsal holds its work, and cannot waive it", async () => {
  const { mcp, api } = await agentOn("no-such-tape");
  const output = /rehearsal on the base failed.*no-such-tape: (command )?not found/s;
  const text = await mcp.use("submit_plan", { plan: { cards: [coding("a", "true")] }, wait: 80 });
  expect(text).toMatch(output);
  expect(await mcp.use("show", { id: idIn(text) })).toMatch(output);
  expect(await mcp.use("add_card", { ...coding("b", "true"), wait: 80 })).toMatch(output);
  await expect(api.resumeSwarm({ id: idIn(text) })).rejects.toMatchObject({ code: "forbidden" });
});
