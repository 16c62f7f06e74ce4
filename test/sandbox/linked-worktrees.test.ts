import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makePrivate } from "../../lib/workspaces/git/conversion";
import { Git } from "../../lib/workspaces/git/git";
import { Worktree } from "../../lib/workspaces/git/worktree";
import { repositoryIn } from "../support/repository";
import { ReleasedSwarm } from "../trust/released-swarm";
import { confinedBoard } from "./support";

const WORK =
  "touch made; git add made; git commit -qm Made; echo staged > both; git add both; echo later > both; touch loose";

/** A failed card, whose linked worktree release 0.1.0 left after this `work`. No server runs. */
async function leftAfter(work, { run = "true", prepare = () => {} } = {}) {
  const board = await confinedBoard({ files: { "shared.txt": "one\n", ".gitignore": ".env\n" } });
  const { repo, home, env } = board;
  for (const name of [".env", "local.cfg"]) repo.write(name, "");
  prepare(board);
  const phases = [{ approve: true, cards: [{ key: "a", title: "A", run }] }];
  const swarm = await board.begin(undefined, { phases, sandbox: true });
  await board.server.close();
  const old = new ReleasedSwarm(board, swarm);
  old.cut("a");
  old.shell("a", work);
  old.leave("a", { status: "failed", ended_at: 2 }, [["working", "failed"]]);
  old.close();
  const git = Git.of({ root: repo.dir, anonymous: true }, { env });
  const tree = new Worktree(git, old.pathOf("a"), `${old.branch}-${old.idOf("a")}`, home);
  return { board, repo, old, tree, convert: () => makePrivate(tree, {}, home), shell: (line) => old.shell("a", line) };
}

test("a confined card commits in a linked worktree that an earlier release left, and all its work is merged", async () => {
  const run = "touch own; git add own; git commit -qm Own && git log --format=%s -- own made";
  const { board, repo, old } = await leftAfter(WORK, { run });
  await board.boot();
  await board.api.retryCard({ id: old.idOf("a") });
  const [{ handoff, error }] = (await board.settled(old.swarm)).cards;
  expect(handoff?.summary ?? error).toBe("Own\nMade");
  expect(repo.filesOn(old.branch)).toEqual([".gitignore", "both", "loose", "made", "own", "shared.txt"]);
});

test("it keeps its commits, index and files, which outlast the user's `git gc`", async () => {
  const { convert, shell, repo } = await leftAfter(`git checkout -q --detach; ${WORK}`);
  const look = () => shell("git status --short --branch; git show :both; cat both; git log --format=%s; git reflog");
  const before = look();
  await convert();
  repo.git("gc", "--prune=now");
  expect([look(), repo.worktrees()]).toEqual([before, 1]);
});

test("its stash and its open merge come along", async () => {
  const side = "git checkout -qb side; echo side > shared.txt; git commit -qam Side; git checkout -q -";
  const work = `echo kept > shared.txt; git stash -q; ${side}; echo own > shared.txt; git commit -qam Own; ! git merge side`;
  const { convert, shell, repo } = await leftAfter(work);
  await convert();
  const seen = shell("git status --short shared.txt; git merge --abort; git show stash:shared.txt");
  expect([seen, repo.worktrees()]).toEqual(["UU shared.txt\nkept", 1]);
});

test("its submodules go on working", async () => {
  const local = ["-c", "protocol.file.allow=always"];
  const prepare = ({ repo, dir }) => {
    mkdirSync(join(dir, "other"));
    repo.git(...local, "submodule", "add", repositoryIn(join(dir, "other")).dir, "lib");
    repo.git("commit", "-m", "Add a submodule");
  };
  const { convert, shell, repo } = await leftAfter(`git ${local.join(" ")} submodule update --init`, { prepare });
  await convert();
  const seen = shell("git -C lib log --format=%s; git -C lib status --short; git status --short lib");
  expect([seen, repo.worktrees()]).toEqual(["Begin", 1]);
});

test("a change that was cut short is begun again, and one that is done is left alone", async () => {
  const { convert, shell, tree, repo } = await leftAfter(WORK);
  mkdirSync(`${tree.path}.private/git`, { recursive: true });
  writeFileSync(`${tree.path}.private/origin.json`, JSON.stringify({ root: "/", gitDir: "/none", sandbox: {} }));
  await convert();
  shell("git commit -qm Own");
  await convert();
  expect([shell("git log --format=%s"), repo.worktrees()]).toEqual(["Own\nMade\nBegin", 1]);
});

test("a `.git` that names another repository does not have that deleted", async () => {
  const { convert, old } = await leftAfter('git init -q "$HOME/mine"; echo "gitdir: $HOME/mine/.git" > .git');
  await convert();
  expect(existsSync(join(old.dir, "mine/.git/HEAD"))).toBe(true);
});
