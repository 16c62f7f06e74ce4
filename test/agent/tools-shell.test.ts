import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, inTurns } from "../support/model-server";
import { DAEMON, eventually, living } from "../support/server";
import { withTools } from "../support/tools";

/** Starts one child that stays in the shell's group and one that leaves it, and waits until both have said who they are. */
const CHILDREN = `
  sh -c 'echo $$ > near; exec sleep 300' > /dev/null 2>&1 &
  ${DAEMON} > far
  until [ -s near ]; do sleep 0.02; done; touch ready`;

/** A sandbox has process ids of its own, and ends what is in it by itself. */
const UNCONFINED = { sandbox: false };
const pidsIn = (board, ...files) => files.map((name) => Number(board.bytes(name)));

test("a command runs in the workspace with no input, and gives its exit code and both streams", async () => {
  const board = await withTools();
  const commands = ["pwd; cat", "printf '\\033[31mred\\033[0m\\n'; echo oops >&2; exit 3", "if", "kill -9 $$"];
  expect(await board.useAll(commands.map((command) => call("shell", { command })))).toEqual([
    `Exit code 0.\n${board.dir}`,
    "Exit code 3.\nred\noops",
    expect.stringMatching(/^Exit code 2\.\n.*syntax error/i),
    "Exit code 137.",
  ]);
});

test("it gets only the secrets that its profile names", async () => {
  const env = { MODEL_KEY: "for-the-model", NPM_TOKEN: "for-the-shell" };
  const board = await withTools({ env, endpoint: { keyEnv: "MODEL_KEY" }, profile: { env: ["NPM_TOKEN"] } });
  const result = await board.use("shell", { command: "env" });
  expect(result).toContain("NPM_TOKEN=[secret]");
  expect(result).not.toContain("MODEL_KEY");
});

test("what a command leaves in the background is ended when it exits", async () => {
  const board = await withTools(UNCONFINED);
  expect(await board.use("shell", { command: CHILDREN })).toBe("Exit code 0.");
  expect(await living(pidsIn(board, "near", "far"))).toEqual([]);
});

test("so is a daemon, which leaves no other sign of itself", async () => {
  const board = await withTools(UNCONFINED);
  expect(await board.use("shell", { command: `${DAEMON} > far` })).toBe("Exit code 0.");
  expect(await living(pidsIn(board, "far"))).toEqual([]);
});

test("cancelling the card ends the command and all that it started", async () => {
  const board = await withTools(UNCONFINED);
  board.model.script = () => ({ calls: [call("shell", { command: `${CHILDREN}; wait` })] });
  const { id } = await board.startCard();
  await eventually(() => existsSync(join(board.dir, "ready"))).toBe(true);
  await board.api.cancelCard({ id });
  await eventually(() => living(pidsIn(board, "near", "far"))).toEqual([]);
});

test("a command is stopped at its timeout, and the agent goes on", async () => {
  const board = await withTools();
  expect(await board.use("shell", { command: "sleep 300", timeout: "200ms" })).toContain("Stopped after 0.2 seconds.");
});

test("long output shows its start and its end, and the rest can be read on request", async () => {
  const board = await withTools();
  const readOn = ({ last }) => {
    const [, id, offset] = /read_output with id "(.+)" and offset (\d+)/.exec(last);
    return { calls: [call("read_output", { id, offset: Number(offset) })] };
  };
  board.model.script = inTurns({ calls: [call("shell", { command: "seq 20000" })] }, readOn, "ok");
  await board.runCard();

  const [shown, page] = board.model.requests[2].results;
  expect(shown.length).toBeLessThan(21_000);
  expect(shown).toMatch(/\n20000$/);
  const whole = `Exit code 0.\n${Array.from({ length: 20_000 }, (_, index) => index + 1).join("\n")}`;
  expect(shown.split("\n[")[0] + page.split("\n[")[0]).toBe(whole.slice(0, 30_000));
});

test("a flood of output is not kept whole", async () => {
  const board = await withTools();
  const result = await board.use("shell", { command: "yes | head -c 20000000; echo the end" });
  expect(result).toMatch(/\[2\d\d,\d{3} characters left out[\s\S]*the end$/);
});
