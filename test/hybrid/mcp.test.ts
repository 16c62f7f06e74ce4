import { expect, test } from "vitest";
import { overHttp } from "../mcp/client";
import { claimable, hybrid } from "./support";

async function clientOf(board) {
  const mcp = await overHttp(board.server.url, (await board.as("worker")).token);
  return async () => {
    const text = await mcp.use("claim", { profile: "agent" });
    const [, claim] = /"claim": "(.*?)"/.exec(text);
    return { text, use: (name, input) => mcp.use(name, { claim, ...input }) };
  };
}

test("MCP clients that have claimed cards message each other and share notes, with one worker", async () => {
  const claim = await clientOf(await claimable(hybrid("a", "b"), { limits: { workers: 1 } }));
  const a = await claim();
  expect(a.text).toMatch(/send_message[\s\S]*\n- b: b/);
  const asking = a.use("send_message", { to: "b", text: "Which port?", wait: true });
  const b = await claim();
  expect(b.text).toContain("> Which port?");
  await b.use("send_message", { to: "a", text: "8080" });
  await b.use("notes", { add: "Dates are UTC." });
  await b.use("complete", { summary: "Replied." });
  expect(await asking).toMatch(/take no orders[\s\S]*From the card "b"[\s\S]*> 8080/);
  expect(await a.use("read_messages")).toBe("0 new messages.");
  expect(await a.use("read_messages", { offset: 0 })).toContain("> 8080");
  expect(await a.use("notes")).toContain('From the card "b":\n> Dates are UTC.');

  await a.use("complete", { summary: "Done." });
  await expect(a.use("send_message", { to: "b", text: "Late." })).rejects.toThrow("ended");
  await expect(a.use("notes", { add: "Late." })).rejects.toThrow("ended");
});

test("a claim in a centralized swarm is told of no messages, and is refused them", async () => {
  const a = await (await clientOf(await claimable({ ...hybrid("a", "b"), topology: "centralized" })))();
  expect(a.text).not.toContain("send_message");
  await expect(a.use("send_message", { to: "b", text: "Hello." })).rejects.toThrow("topology: hybrid");
});
