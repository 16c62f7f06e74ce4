import { expect, test } from "vitest";
import { attempts } from "../sandbox/support";
import { serveHere } from "../support/agents";
import { tempDir } from "../support/temp";
import { onQueue, repositoryWithRemote } from "./support";

test("a card and its check are confined on their machine, and it still commits", async () => {
  const repository = repositoryWithRemote();
  const tries = attempts("touch ~/outside", "git config core.fsmonitor x", `cat /proc/${process.pid}/environ`);
  const command = `touch a.txt; git add a.txt; git commit -qm Own || exit 1\n${tries}`;
  const profile = { command, check: "! touch ~/outside", sandbox: true };
  const board = await onQueue(await serveHere({ profiles: { agent: profile } }));
  const { cards, git } = await board.run({ dir: repository.dir, workspace: "worktree", cards: [{ prompt: "Go." }] });
  expect(cards[0]).toMatchObject({ status: "done", machine: "one", handoff: { summary: "end" } });
  expect(repository.filesOn(git.branch)).toEqual(["a.txt", "shared.txt"]);
});

test("a refusal on a machine is explained on the card", async () => {
  const board = await onQueue(await serveHere({ profiles: { agent: { command: "touch ~/outside", sandbox: true } } }));
  const { cards } = await board.run({ workspace: "scratch", cards: [{ prompt: "Go." }] });
  expect(cards[0].error).toContain("sandbox: { write: [~/outside] }` in its profile");
});

test("a machine that has no sandbox blocks the card, and is named", async () => {
  const profiles = { agent: { command: "true", sandbox: true } };
  const board = await onQueue(await serveHere({ profiles }), { env: { PATH: tempDir() } });
  expect((await board.runCard()).waitingOn.text).toMatch(/^On one: This machine has no sandbox/);
});
