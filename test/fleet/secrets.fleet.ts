import { expect, test } from "vitest";
import { withProgram } from "../support/acp-agent";
import { call, complete, inTurns } from "../support/model-server";
import { withTools } from "../support/tools";
import { onQueue, repositoryWithRemote } from "./support";

test("a secret that only a machine has is masked, also in what its worker sends straight to the board", async () => {
  const script = async (turn) => {
    for (const letter of `Using ${turn.env.DEPLOY_KEY}`) await turn.say(letter);
    await turn.complete(`Used ${turn.env.DEPLOY_KEY}.`);
  };
  const board = await withProgram(script, { profile: { env: ["DEPLOY_KEY"] } });
  await onQueue(board, { env: { DEPLOY_KEY: "hush-far-away" } });
  const card = await board.runCard();
  const said = (await board.transcript(card)).flatMap(({ kind, text }) => (kind === "text" ? text : []));
  expect([card.handoff.summary, said.join("")]).toEqual(["Used [secret].", "Using [secret]"]);
});

test("on a machine, a copied .env is closed and masked, and a tracked .npmrc is open", async () => {
  const repository = repositoryWithRemote({ ".gitignore": ".env\n", ".npmrc": "fund=false" });
  repository.write(".env", "API_KEY=hush-copied");
  const board = await onQueue(await withTools());
  const calls = [
    call("read", { path: ".env" }),
    call("read", { path: ".npmrc" }),
    call("shell", { command: "cat .env" }),
  ];
  board.model.script = inTurns({ calls }, complete("Done."));
  await board.run({ dir: repository.dir, workspace: "worktree", copy: [".env"], cards: [{ key: "a", prompt: "Go." }] });
  expect(board.model.requests.at(-1).results).toEqual([
    expect.stringContaining("sandbox: { read: [.env] }"),
    "fund=false",
    "Exit code 0.\nAPI_KEY=[secret]",
  ]);
});
