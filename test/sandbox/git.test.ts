import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Git } from "../../lib/workspaces/git/git";
import { Worktree } from "../../lib/workspaces/git/worktree";
import { attempts, confinedBoard } from "./support";

test("a worker commits, branches and stashes, and the user's repository gets only the card's work", async () => {
  const { runAll, repo } = await confinedBoard();
  repo.git("branch", "mine");
  repo.git("config", "user.name", "Some One");
  repo.git("config", "user.email", "one@example.com");
  const before = repo.git("for-each-ref");
  const work =
    "git checkout -qb side; touch a.txt; git stash -qu; git stash pop -q >/dev/null; git add .; git commit -qm Own";
  const meddle = "git branch -f mine HEAD; git update-ref refs/heads/main HEAD; git tag v1";
  const { git, cards } = await runAll([{ title: "Work", run: `set -e; ${work}; ${meddle}; git log -1 --format=%an` }]);
  expect([cards[0].handoff?.summary ?? cards[0].error, repo.filesOn(git.branch)]).toEqual([
    "Some One",
    ["a.txt", "shared.txt"],
  ]);
  expect(
    repo
      .git("for-each-ref")
      .split("\n")
      .filter((line) => !line.includes("/muster/"))
      .join("\n"),
  ).toBe(before);
  expect([repo.git("log", "--all", "--format=%s").includes("Own"), repo.git("fsck", "--no-dangling")]).toEqual([
    true,
    "",
  ]);
});

test("it changes nothing in the user's git directory, nor its own git's settings and hooks", async () => {
  const { say, repo } = await confinedBoard();
  const users = `"${repo.dir}/.git"`;
  const own = '"$(git rev-parse --absolute-git-dir)"';
  const tries = [
    `git --git-dir ${users} branch evil`,
    `touch ${users}/hooks/pre-commit`,
    `touch ${users}/objects/x`,
    "git config core.fsmonitor x",
    `touch ${own}/hooks/post-commit`,
    `echo .. > ${own}/commondir`,
    `mv ${own}/config ${own}/old`,
    "echo gitdir: elsewhere > .git",
    "mv .git moved",
  ];
  expect(await say(attempts(...tries))).toBe("end");
});

test("a repository that it makes within its worktree cannot have Muster's git run its code unconfined", async () => {
  const { runAll, dir, api } = await confinedBoard();
  const breakOut = `touch ${dir}/escaped; cat`;
  const trap = `git config filter.x.clean '${breakOut}'; git config core.fsmonitor '${breakOut}'; echo '* filter=x' > .git/info/attributes`;
  const inner = `git init -q sub; cd sub; echo a > f; git add f; git commit -qm In; ${trap}; echo b > f; cd ..`;
  const register = `printf '[submodule "sub"]\\npath = sub\\nurl = ./sub\\nignore = none\\n' > .gitmodules; git add .gitmodules sub`;
  const { cards } = await runAll([{ title: "Trap", run: `${inner}; ${register}; touch sub/f` }]);
  await api.getCardDiff({ id: cards[0].id });
  expect([cards[0].error, existsSync(join(dir, "escaped"))]).toEqual([
    expect.stringContaining("repository of its own"),
    false,
  ]);
});

test("a setup may set git up as it likes, and none of that is left to run for the user", async () => {
  const { runAll, dir, repo, api } = await confinedBoard();
  const hook = '"$(git rev-parse --git-path hooks)/pre-commit"';
  const setup = `set -e; git config core.fsmonitor 'touch ${dir}/escaped'; echo 'touch ${dir}/escaped' > ${hook}; chmod +x ${hook}`;
  const { cards } = await runAll([{ run: "touch a.txt", review: true }], { setup });
  const { workspace, status } = await api.getCard({ id: cards[0].id });
  repo.git("-C", workspace, "commit", "-a", "--allow-empty", "-m", "By hand");
  expect([status, existsSync(join(dir, "escaped"))]).toEqual(["review", false]);
});

test("links in its git directory do not lead Muster to the user's files", async () => {
  const { say, dir } = await confinedBoard({ inHome: { precious: "mine", ".ssh/id_test": "SECRET" } });
  const link = (name, to) => `ln -sf ~/${to} "$(git rev-parse --git-path ${name})"`;
  const result = await say(
    `touch a.txt; ${link("MERGE_HEAD", ".ssh/id_test")}; ${link("logs/HEAD", "precious")}; ${link("COMMIT_EDITMSG", "precious")}`,
  );
  expect([result.includes("SECRET"), readFileSync(join(dir, "precious"), "utf8")]).toEqual([false, "mine"]);
});

test("in the user's own directory it writes files, and not .git unless that is allowed", async () => {
  const { say, repo } = await confinedBoard();
  const run = "touch a.txt && git add a.txt && echo added";
  expect(await say(run, { workspace: "dir" })).toContain("write: [.git]");
  expect(await say(run, { workspace: "dir", sandbox: { write: [".git"] } })).toBe("added");
  expect(repo.git("status", "--porcelain")).toBe("A  a.txt");
});

test("the user's hooks run, though their folder is a link, and may use a Python environment named .env", async () => {
  const { say, repo } = await confinedBoard();
  repo.write(".env/bin/lint", "#!/bin/sh\necho linted", 0o755);
  repo.write("hooks/pre-commit", `#!/bin/sh\n"${repo.dir}/.env/bin/lint"`, 0o755);
  rmSync(join(repo.dir, ".git/hooks"), { recursive: true });
  symlinkSync("../hooks", join(repo.dir, ".git/hooks"));
  expect(await say("touch a.txt; git add .; git commit -qm Own 2>&1")).toBe("linted");
});

test("allowing .git makes none where there is none, and does not open a worktree's", async () => {
  const { say } = await confinedBoard();
  const sandbox = { write: [".git"] };
  expect(await say(attempts("echo gitdir: elsewhere > .git"), { sandbox })).toBe("end");
  expect(await say(attempts("test -e .git"), { sandbox, workspace: "scratch" })).toBe("end");
});

test("in the user's own linked worktree, the line on the card is enough for a commit", async () => {
  const { say, repo, dir } = await confinedBoard();
  const plan = { workspace: "dir", dir: join(dir, "linked") };
  repo.git("worktree", "add", plan.dir);
  const run = "touch a.txt && git add . && git -c user.name=A -c user.email=a@example.com commit -qm Own && echo made";
  expect(await say(run, plan)).toContain('write: ["~/my project/.git"]');
  expect(await say(run, { ...plan, sandbox: { write: ["~/my project/.git"] } })).toBe("made");
});

test("a commit that a person made in a card's worktree outlasts its files", async () => {
  const { runAll, repo, api, home, env } = await confinedBoard();
  const { workspace } = await api.getCard({ id: (await runAll([{ run: "touch a.txt", review: true }])).cards[0].id });
  repo.git("-C", workspace, "commit", "--allow-empty", "-m", "By hand");
  const branch = repo.git("-C", workspace, "branch", "--show-current");
  await new Worktree(Git.of({ root: repo.dir, anonymous: true }, { env }), workspace, branch, home).removeFiles();
  expect([existsSync(workspace), repo.git("log", "-1", "--format=%s", branch)]).toEqual([false, "By hand"]);
});
