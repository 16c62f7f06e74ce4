import { expect, test } from "vitest";
import { serveHere } from "../support/agents";
import { withTokens } from "../support/tokens";

test("a query parameter that a route does not take is refused by name", async () => {
  const board = withTokens(await serveHere({}));
  const headers = { Authorization: `Bearer ${(await board.as("owner")).token}` };
  for (const [method, path, detail] of [
    ["GET", "/api/cards?staus=failed", 'Did you mean "status"?'],
    ["GET", "/api/events?swam=abcd", 'Did you mean "swarm"?'],
    ["POST", "/mcp?bord=shop", 'Did you mean "board"?'],
    ["GET", "/api/status?verbose", '"verbose"'],
    ["GET", "/api/cards/abcd?id=efgh", "Give it in the path."],
    ["POST", "/api/swarms?idempotencyKey=once", "Give it as the header Idempotency-Key."],
  ]) {
    const response = await fetch(board.server.url + path, { method, headers });
    expect(await response.json()).toMatchObject({ status: 400, detail: expect.stringContaining(detail) });
  }
  expect((await fetch(`${board.server.url}/api/cards?status=failed&status=done`, { headers })).status).toBe(200);
});
