import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { repositoryIn } from "../support/repository";
import { eventually, serve } from "../support/server";

/** Hangs the first time that it is reached, and says so. */
const HANG = 'if [ ! -e "$HOME/hung" ]; then touch "$HOME/hung"; sleep 600; fi';
const SAY = 'echo "$MUSTER_INTERRUPTED"';

/** Runs a plan until a command hangs, ends the server, and gives the swarm as the next one leaves it. */
async function interrupt(plan, { files, signal, config, sign = "hung" } = {}) {
  const first = await serve(config);
  const { user } = first;
  const repo = files && repositoryIn(user.dir, files);
  repo?.write("local.cfg", "mine\n");
  mkdirSync(dirname(join(user.root, sign)), { recursive: true });
  const place = repo ? { dir: repo.dir, workspace: "worktree" } : {};
  const { id } = await first.start({ ...place, ...plan });
  await eventually(() => existsSync(join(user.root, sign))).toBe(true);
  await first.kill(signal);
  const server = await user.serve();
  const rest = async () => (await server.settled({ id })).cards;
  return {
    user,
    cards: await rest(),
    merged: (file) => repo.git("show", `muster/${id}:${file}`),
    repo,
    retry: ({ id: card }) => server.api.retryCard({ id: card }).then(rest),
    async lastRun({ id: card }) {
      const run = (await server.api.getCard({ id: card })).runs.at(-1);
      const { entries } = await server.api.getTranscript({ id: run.id });
      return {
        text: entries.map(({ text }) => text).join("\n"),
        briefing: await server.api.getBriefing({ id: run.id }),
      };
    },
  };
}

const FILES = { "log.txt": "start\n", ".gitignore": "build/\ndeps/\nlocal.cfg\n" };

test.each(["SIGKILL", "SIGTERM"])(
  "after %s a command waits for a person, whose retry gets clean files",
  async (signal) => {
    const write =
      "echo line >> log.txt; git commit -qam half; mkdir -p build; for f in new build/out deps/cache; do echo x >> $f; done";
    const run = `${write}; ${HANG}; cat build/out deps/cache deps/lib local.cfg > seen; ${SAY}`;
    const setup = 'mkdir deps; echo lib > deps/lib; echo >> "$HOME/setups"';
    const board = await interrupt({ setup, copy: ["local.cfg"], cards: [{ key: "a", run }] }, { files: FILES, signal });
    const [card] = board.cards;
    expect(card).toMatchObject({ status: "blocked", waitingOn: { kind: "attention" } });
    expect(card.waitingOn.text).toMatch(/cut short.*Retry runs it again.*on the commit that it began from/);
    expect((await board.user.muster(["needs"]).ended).stdout).toContain(`muster retry ${card.id}`);
    expect(await board.user.muster(["wait", "a"]).ended).toMatchObject({
      stdout: expect.stringMatching(/^a is blocked\. Its command was cut short/),
      stderr: expect.stringContaining(`muster retry ${card.id}`),
    });

    expect(await board.retry(card)).toMatchObject([{ status: "done", attempts: 1, handoff: { summary: "clean" } }]);
    expect(["log.txt", "new", "seen"].map(board.merged)).toEqual(["start\nline", "x", "x\nx\nlib\nmine"]);
    expect(readFileSync(join(board.user.root, "setups"), "utf8")).toBe("\n");
    const { text, briefing } = await board.lastRun(card);
    const [, ref, aside] = /kept in (refs\S+), .* ignores in (\S+)\./.exec(text);
    expect(board.repo.git("show", `${ref}:log.txt`)).toBe("start\nline");
    expect(readFileSync(join(aside, "build", "out"), "utf8")).toBe("x\n");
    expect(briefing.interrupted).toEqual({ reason: expect.stringContaining("The server"), files: "clean" });
  },
);

test("with attempts above 1 it repeats from where its attempt began, and a setup that it spoilt is done again", async () => {
  const run = `echo $MUSTER_ATTEMPT >> log.txt; [ $MUSTER_ATTEMPT = 2 ] || exit 1; echo x >> deps/lib; ${HANG}; cat deps/lib`;
  const plan = { setup: "mkdir deps; echo lib > deps/lib", cards: [{ key: "a", run, attempts: 2 }] };
  const board = await interrupt(plan, { files: FILES });
  expect(board.cards).toMatchObject([{ status: "done", handoff: { summary: "lib\nx" } }]);
  expect(board.merged("log.txt")).toBe("start\n1\n2");
});

test("a confined command, whose worktree has a repository of its own, starts over too", async () => {
  const hang = 'if [ -z "$MUSTER_INTERRUPTED" ]; then touch "$HOME/hung/now"; sleep 600; fi';
  const cards = [{ run: `echo line >> log.txt; ${hang}`, attempts: 2 }];
  const board = await interrupt({ sandbox: { write: ["~/hung"] }, cards }, { files: FILES, sign: "hung/now" });
  expect(board.cards).toMatchObject([{ status: "done" }]);
  expect(board.merged("log.txt")).toBe("start\nline");
});

test("a command that was still in its setup, or had handed off, goes on unasked", async () => {
  const run = `echo line >> log.txt; ${SAY}`;
  for (const plan of [{ setup: HANG, cards: [{ run }] }, { cards: [{ run, check: HANG }] }]) {
    const board = await interrupt(plan, { files: FILES });
    expect(board.cards).toMatchObject([{ status: "done", handoff: { summary: "" } }]);
    expect(board.merged("log.txt")).toBe("start\nline");
  }
});

test("a command that reviews starts again unasked", async () => {
  const command = `${HANG}; echo '{"data": {"verdict": "approve"}}' > "$MUSTER_HANDOFF"`;
  const config = { profiles: { critic: { command } } };
  expect((await interrupt({ cards: [{ run: "true", review: "critic" }] }, { config })).cards[0].status).toBe("done");
});

test("a scratch folder is set aside, and a directory of the user's is left as it is", async () => {
  const cards = [{ run: `echo line >> log.txt; ${HANG}; cat log.txt; ${SAY}; grep "What it wrote"`, attempts: 2 }];
  const scratch = await interrupt({ workspace: "scratch", cards });
  expect(scratch.cards[0].handoff.summary).toMatch(/^line\nclean\n.*is gone from/);
  const [, aside] = /left is in (\S+)\./.exec((await scratch.lastRun(scratch.cards[0])).text);
  expect(readFileSync(join(aside, "log.txt"), "utf8")).toBe("line\n");
  expect((await interrupt({ cards })).cards[0].handoff.summary).toMatch(/^line\nline\nkept\n.*is still in/);
});

const DELEGATE = "echo 'cards: [{ key: kid, prompt: Go., profile: kid }]' | muster run - > /dev/null";
const withKid = (command, more) => ({ profiles: { kid: { command, ...more } } });

test("a scratch folder that a parent and its child share is kept", async () => {
  const plan = {
    workspace: "scratch",
    cards: [{ run: `[ -e own ] && echo found; touch own; ${DELEGATE}`, attempts: 2 }],
  };
  const board = await interrupt(plan, { config: withKid(`${HANG}; ls; ${SAY}`, { attempts: 2 }) });
  expect(board.cards.map(({ handoff }) => handoff.summary)).toEqual(["found", "own\nkept"]);
});

test("a parent's clean worktree keeps the work of its children, which are not done again", async () => {
  const plan = { cards: [{ run: `echo line >> log.txt; ${DELEGATE}; ${HANG}`, attempts: 2 }] };
  const board = await interrupt(plan, { files: FILES, config: withKid("echo kid >> kid.txt") });
  expect(board.cards.map(({ status }) => status)).toEqual(["done", "done"]);
  expect(["log.txt", "kid.txt"].map(board.merged)).toEqual(["start\nline", "kid"]);
});

test("a parent whose child built on its half-done files fails, and a retry does both afresh", async () => {
  const plan = { cards: [{ run: `echo line >> log.txt; ${DELEGATE}; ${HANG}`, attempts: 2 }] };
  const board = await interrupt(plan, { files: FILES, config: withKid("echo kid >> log.txt") });
  expect(board.cards[0]).toMatchObject({
    status: "failed",
    error: expect.stringContaining('its child "kid" rests on'),
  });
  expect((await board.retry(board.cards[0]))[0].status).toBe("done");
  expect(board.merged("log.txt")).toBe("start\nline\nkid");
});
