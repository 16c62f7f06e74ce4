import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, complete, inTurns } from "../support/model-server";
import { repositoryIn } from "../support/repository";
import { eventually, serve, until } from "../support/server";
import { confinedBoard } from "./support";

const IDENTITY = "-c user.name=A -c user.email=a@example.com";
/** A confined process cannot write it, and the user's git can. */
const TOUCH = 'touch "$HOME/marker"';
const MONITOR = `git config core.fsmonitor '${TOUCH}'`;
const hookAt = (file) => `printf '#!/bin/sh\\n${TOUCH}\\n' > ${file}; chmod +x ${file}`;
const repositoryAt = (dir) => `git init -q ${dir}; cd ${dir}; touch f; git add f; git ${IDENTITY} commit -qm Work`;

/** Uses git as the user would, and says whether that ran the worker's code. */
function runsCode(home, cwd) {
  const use = `git status; git ${IDENTITY} commit --allow-empty -m Mine; GIT_EDITOR=true git ${IDENTITY} rebase --continue`;
  spawnSync("sh", ["-c", use], { cwd, env: { PATH: process.env.PATH, HOME: home } });
  return existsSync(join(home, "marker"));
}

function plainDirIn(parent) {
  mkdirSync(join(parent, "plain"));
  return { workspace: "dir", dir: join(parent, "plain") };
}

const TRAPS = {
  "a setting": `${repositoryAt("sub")}; ${MONITOR}`,
  "a hook": `${repositoryAt("sub")}; ${hookAt(".git/hooks/pre-commit")}`,
  "a link to hooks": `${repositoryAt("sub")}; mkdir h; ${hookAt("h/pre-commit")}; rm -r .git/hooks; ln -s ../h .git/hooks`,
  "an included file": `${repositoryAt("sub")}; ${MONITOR}; cp .git/config more; git config --unset core.fsmonitor; git config include.path ../more`,
  "a worktree's settings": `${repositoryAt("sub")}; git config extensions.worktreeConfig true; git config --worktree core.fsmonitor '${TOUCH}'`,
  "a git directory of another name": `${repositoryAt("sub")}; ${MONITOR}; mv .git ../data; echo 'gitdir: ../data' > .git`,
  "a git directory in a cache": `${repositoryAt("sub")}; ${MONITOR}; to="\${npm_config_cache:-$HOME/cache}"; mv .git "$to"; ln -s "$to" .git`,
  "a common directory": `${repositoryAt("sub")}; ${MONITOR}; mv .git common; mkdir .git; mv common/HEAD .git; echo ../common > .git/commondir`,
  "a bare repository": `git init -q --bare sub; cd sub; git config core.bare false; git config core.worktree .; ${MONITOR}`,
  "a step of a rebase": `${repositoryAt("sub")}; git ${IDENTITY} commit -qm More --allow-empty; git ${IDENTITY} rebase -q HEAD^ -x false -x '${TOUCH}' 2>/dev/null || true`,
  "a file that it has made look old": `${repositoryAt("sub")}; ${MONITOR}; touch -d 2001-01-01 .git/config .git`,
  "a folder that it has locked": `${repositoryAt("sub")}; ${MONITOR}; chmod 111 .git .`,
};

test.each(Object.entries(TRAPS))("the user's git runs nothing that a worker left in %s", async (_, trap) => {
  for (const sandbox of [false, true]) {
    const { say, dir } = await confinedBoard();
    const plan = { ...plainDirIn(dir), sandbox };
    expect(await say(`set -e; exec 3>&1 >&2; ${trap}; echo made >&3`, plan)).toBe("made");
    // Where nothing is confined, nothing is swept, which shows that the trap is one.
    expect(runsCode(dir, join(plan.dir, "sub"))).toBe(!sandbox);
    spawnSync("chmod", ["-R", "u+rwx", plan.dir]);
  }
});

test("a repository that it makes of the whole directory keeps its work, and the card says what was set aside", async () => {
  const { runAll, dir, transcript, api } = await confinedBoard();
  const plan = plainDirIn(dir);
  const run = `${repositoryAt(".")}; git remote add origin https://example.com/x; ${MONITOR}`;
  const [card] = (await runAll([{ run }], plan)).cards;
  const git = (...args) => spawnSync("git", args, { cwd: plan.dir, encoding: "utf8" }).stdout.trim();
  expect([runsCode(dir, plan.dir), git("log", "--format=%s"), git("remote")]).toEqual([false, "Mine\nWork", "origin"]);
  const said = (await transcript.call({ api }, card)).map(({ text }) => text).join("\n");
  expect(readFileSync(/What was there is now (\S+)\./.exec(said)[1], "utf8")).toContain("fsmonitor");
});

test("`git status` in a card's worktree runs nothing of a repository within", async () => {
  const { runAll, dir, api } = await confinedBoard();
  const { cards } = await runAll([{ run: `(${repositoryAt("sub")}; ${MONITOR}); git add sub; git commit -qm Sub` }]);
  const { workspace } = await api.getCard({ id: cards[0].id });
  expect([runsCode(dir, workspace), runsCode(dir, join(workspace, "sub"))]).toEqual([false, false]);
});

test("a setup that fails leaves none of its settings in the worktree's own repository", async () => {
  const { runAll, dir, api } = await confinedBoard();
  const { cards } = await runAll([{ run: "true" }], { setup: `${MONITOR}; false` });
  const { workspace, error } = await api.getCard({ id: cards[0].id });
  expect([error, existsSync(workspace), runsCode(dir, workspace)]).toEqual([
    expect.stringContaining("setup"),
    true,
    false,
  ]);
});

test("a config from one run is not the user's when the next makes a repository around it", async () => {
  const { say, dir } = await confinedBoard();
  const plan = plainDirIn(dir);
  await say(`mkdir data; git config -f data/config core.fsmonitor '${TOUCH}'`, plan);
  await say("mkdir sub; mv data sub/.git; cd sub/.git; mkdir objects refs; echo 'ref: refs/heads/a' > HEAD", plan);
  expect([runsCode(dir, join(plan.dir, "sub")), existsSync(join(plan.dir, "sub/.git/refs/heads/a"))]).toEqual([
    false,
    true,
  ]);
});

test("an agent with file tools alone leaves no such repository either", async () => {
  const files = {
    HEAD: "ref: refs/heads/a\n",
    "objects/x": "",
    "refs/x": "",
    config: "[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\nfsmonitor = touch ~/marker\n",
  };
  const calls = Object.entries(files).map(([name, content]) => call("write", { path: `sub/${name}`, content }));
  const script = inTurns({ calls }, complete("Done."));
  const { runAll, dir } = await confinedBoard({ script, profile: { tools: ["write"] } });
  const plan = plainDirIn(dir);
  await runAll([{ prompt: "Go." }], plan);
  expect([existsSync(join(plan.dir, "sub/HEAD")), runsCode(dir, join(plan.dir, "sub"))]).toEqual([true, false]);
});

test("the user's own repositories there keep their settings and hooks, and lose only what a worker adds", async () => {
  const { say, dir } = await confinedBoard();
  const plan = plainDirIn(dir);
  const repo = repositoryIn(plan.dir);
  repo.write(".git/hooks/pre-push", "#!/bin/sh\n", 0o755);
  repo.git("config", "alias.mine", "!echo mine");
  for (const name of ["hooks/use-board.ts", "objects/a.ts", "refs/a.ts"]) repo.write(`src/${name}`, "");
  await say(`cd my?project; touch src/hooks/index; git ${IDENTITY} commit -qm Own --allow-empty; ${MONITOR}`, plan);
  expect([runsCode(dir, repo.dir), repo.git("mine")]).toEqual([false, "mine"]);
  expect([".git/hooks/pre-push", "src/hooks/index"].filter((name) => !existsSync(join(repo.dir, name)))).toEqual([]);
});

test("what the user sets in the directory's own repository while a card runs stays", async () => {
  const { begin, api, repo } = await confinedBoard();
  const swarm = await begin([{ run: `touch started; ${until("go")}` }], { workspace: "dir", sandbox: true });
  await eventually(() => existsSync(join(repo.dir, "started"))).toBe(true);
  repo.git("config", "alias.mine", "!echo mine");
  repo.write("go", "");
  expect([(await api.getSwarm({ id: swarm.id, wait: 80 })).status, repo.git("mine")]).toEqual(["done", "mine"]);
});

test("one among the installed packages is found before the server stops", async () => {
  const board = await confinedBoard();
  const plan = plainDirIn(board.dir);
  await board.say(`${repositoryAt("node_modules/a/b")}; ${MONITOR}`, plan);
  await board.restart();
  expect(runsCode(board.dir, join(plan.dir, "node_modules/a/b"))).toBe(false);
});

test("after a crash, the next server sweeps", async () => {
  const first = await serve({ sandbox: true });
  const { user } = first;
  const run = `(${repositoryAt("sub")}; ${MONITOR}); touch made; sleep 600`;
  await first.start({ dir: user.dir, workspace: "dir", cards: [{ run }] });
  await eventually(() => existsSync(join(user.dir, "made"))).toBe(true);
  await first.kill("SIGKILL");
  await user.serve();
  await eventually(() => readdirSync(join(user.dir, "sub/.git")).join()).toContain("config.disabled");
  expect(runsCode(user.root, join(user.dir, "sub"))).toBe(false);
});
