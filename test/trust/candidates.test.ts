import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { repositoryIn } from "../support/repository";
import { tempDir } from "../support/temp";
import { boardOnRepository, shell } from "./support";

const commit = (file, text = file) => `echo ${text} > ${file}; git add -A; git commit -qm ${text}`;
/** Leaves the worker on its own branch, with a commit that conflicts with that of the branch `side`. */
const diverge = (write = (text) => commit("shared.txt", text)) =>
  `git checkout -qb side; ${write("theirs")}; git checkout -q -; ${write("ours")}`;
const binary = (text) => `printf '\\0${text}' > shared.txt; git commit -qam ${text}`;

async function withPrivateBranch(confines) {
  const board = await boardOnRepository({ confines });
  board.repo.git("checkout", "-qb", "private");
  board.repo.commit({ "diary.txt": "secret" });
  board.repo.git("checkout", "-q", "main");
  return board;
}

describe.each([false, true])(
  "confined %s, an attempt fails, and nothing is merged or lost, when its worker leaves",
  (confines) => {
    test.each([
      ["a merge in conflict", `${diverge()}; git merge side`, "a conflict in shared.txt"],
      [
        "a conflict that it has committed",
        `${diverge()}; git merge side; git commit -qam Blind`,
        "a conflict in shared.txt",
      ],
      ["a cherry-pick in conflict", `${diverge()}; git cherry-pick side`, "a conflict in shared.txt"],
      ["a binary conflict", `${diverge(binary)}; git merge side`, "a conflict in shared.txt"],
      [
        "a stash in conflict",
        `echo x > shared.txt; git stash -q; ${commit("shared.txt", "ours")}; git stash pop`,
        "a conflict",
      ],
      ["a rebase", `${diverge()}; git rebase side`, "a rebase unfinished"],
      ["its work in the stash", `echo x > shared.txt; git stash -q; ${commit("a.txt", "ours")}`, "in stash@{0}"],
      ["an older commit checked out", `${commit("a.txt", "ours")}; git checkout -q HEAD~1`, "older commit"],
      ["its branch reset", `${commit("a.txt", "ours")}; git reset -q --hard HEAD~1`, "older commit"],
      [
        "its work on another branch",
        `git checkout -qb side; ${commit("a.txt", "ours")}; git checkout -q -`,
        "older commit",
      ],
      ["a branch with no history", `${commit("a.txt", "ours")}; git checkout -q --orphan new`, "another branch"],
      ["the user's branch checked out", `${commit("a.txt", "ours")}; git checkout -q private`, "not its own"],
      ["a branch cut from the user's", `git checkout -qb mine private; ${commit("a.txt", "ours")}`, "not its own"],
      ["its branch reset to the user's", `git reset -q --hard private; ${commit("a.txt", "ours")}`, "not its own"],
      ["its work rebased on the user's", `${commit("a.txt", "ours")}; git rebase -q private`, "not its own"],
      [
        "a repository with no commit",
        `${commit("a.txt", "ours")}; git init -q app; touch app/main.js`,
        "Delete its .git",
      ],
      ["a clone", `git clone -q . app; ${commit("a.txt", "ours")}`, "Delete its .git"],
    ])("%s", async (_, run, cause) => {
      const { repo, finish } = await withPrivateBranch(confines);
      const { cards, git } = await finish([{ title: "Work", run: `${run}; true` }]);
      expect(cards[0]).toMatchObject({ status: "failed", error: expect.stringContaining(cause) });
      expect(repo.git("rev-parse", git.branch)).toBe(git.base);
      expect(repo.git("log", "--all", "--format=%s").split("\n")).toContain("ours");
    });
  },
);

test.each([
  "git merge private; git add -A",
  "git merge --squash private; git commit -qam Blind",
  "git diff main private | git apply --3way; git add -A",
])("markers are found after `%s`, which leaves no merge in the reflog", async (blindly) => {
  const { repo, finish } = await withPrivateBranch();
  const { cards, git } = await finish([{ run: `${commit("diary.txt", "ours")}; ${blindly}` }]);
  expect([cards[0].error, repo.git("rev-parse", git.branch)]).toEqual([
    expect.stringContaining("a conflict in diary.txt"),
    git.base,
  ]);
});

describe("a second attempt that does nothing", () => {
  const once = (run) => [{ title: "Work", run: `[ $MUSTER_ATTEMPT = 2 ] || { ${run}; }; true`, attempts: 2 }];

  test("does not get the first one's markers merged", async () => {
    const { finish } = await boardOnRepository();
    expect((await finish(once(`${diverge()}; git merge side`))).cards[0].error).toContain("a conflict in shared.txt");
  });

  test("hands in the card's own commits, and none of the user's", async () => {
    const { repo, finish } = await withPrivateBranch();
    const { git } = await finish(once(`${commit("a.txt")}; git checkout -q private`));
    expect(repo.filesOn(git.branch)).toEqual(["a.txt", "shared.txt"]);
  });
});

describe("honest work is merged:", () => {
  test.each([
    ["a page about conflict markers", `printf '<<<<<<< HEAD\\n=======\\n>>>>>>> x\\n' > a.txt`],
    ["a conflict that it resolved", `${diverge()}; git merge side; echo both > shared.txt; touch a.txt`],
    ["a look at other commits", `${commit("a.txt")}; git checkout -q private; git checkout -q -`],
    ["an amended and rebased commit", `${commit("a.txt")}; git commit -q --amend -m Again; git rebase -qf HEAD~1`],
    ["a first try that it dropped", `${commit("try.txt")}; git reset -q --hard HEAD~1; touch a.txt`],
    ["commits that it squashed", `${commit("a.txt", "one")}; ${commit("a.txt", "two")}; git reset -q --soft HEAD~2`],
    ["a stash that it applied", "touch a.txt; git stash -qu; git stash apply -q"],
  ])("%s", async (_, run) => {
    const { repo, finish } = await withPrivateBranch();
    const { cards, git } = await finish([{ title: "Work", run }]);
    expect([cards[0].error, repo.filesOn(git.branch)]).toEqual([null, ["a.txt", "shared.txt"]]);
  });

  test.each(["assume-unchanged", "skip-worktree"])("an edit to a file that it marked %s", async (flag) => {
    const { repo, finish } = await boardOnRepository();
    const { git } = await finish([{ run: `git update-index --${flag} shared.txt; echo new > shared.txt` }]);
    expect(repo.git("show", `${git.branch}:shared.txt`)).toBe("new");
  });
});

describe("a file that git ignores", () => {
  const files = { ".gitignore": "lib/\n" };
  const run = "mkdir -p src/lib; echo true > src/lib/util.sh; touch src/main.sh";

  test("is not there for the check, and the worker is told so", async () => {
    const { finish } = await boardOnRepository({ files });
    const { cards } = await finish([{ run, check: "sh src/lib/util.sh" }]);
    expect(cards[0].error).toMatch(/clean checkout\. Its commit lacks src\/lib\/.*git add -f/s);
  });

  test("is named on a done card, and a copy outlasts the worktree", async () => {
    const { finish, api } = await boardOnRepository({ files });
    const { leftOut, workspace } = await api.getCard({ id: (await finish([{ run }])).cards[0].id });
    const [, dir] = /lacks src\/lib\/, .* kept in (.*)\.$/.exec(leftOut);
    expect([existsSync(workspace), readFileSync(join(dir, "src/lib/util.sh"), "utf8")]).toEqual([false, "true\n"]);
  });

  test("is named and kept too when a failed card's work is taken", async () => {
    const board = await boardOnRepository({ files });
    const [card] = (await board.finish([{ run: `${run}; false` }])).cards;
    await board.api.markCardDone({ id: card.id, takeWork: true });
    expect(await board.rested(card)).toMatchObject({
      status: "done",
      leftOut: expect.stringMatching(/lacks src\/lib\/, .* A copy is kept/),
    });
  });

  test("is merged if the worker adds it by force", async () => {
    const { finish } = await boardOnRepository({ files });
    expect((await finish([{ run: `${run}; git add -f src`, check: "sh src/lib/util.sh" }])).status).toBe("done");
  });
});

test("files in a submodule that is not checked out fail the attempt, and stay", async () => {
  const { repo, finish, api } = await boardOnRepository();
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", repositoryIn(tempDir()).dir, "lib");
  repo.commit({});
  const card = await api.getCard({ id: (await finish([{ run: "touch lib/new.txt" }])).cards[0].id });
  expect(card.error).toContain("lib/new.txt in a submodule that is not checked out");
  expect(existsSync(join(card.workspace, "lib/new.txt"))).toBe(true);
});

describe("nothing that the setup did is the card's change, though the worker", () => {
  const files = { ".gitignore": ".env\nmodules/\n", "shared.txt": "one\ntwo\nthree\n", "gone.txt": "x\n" };
  const setup = "echo SECRET > .env; mkdir modules; touch modules/a; echo local >> shared.txt; rm gone.txt";

  test.each([
    ["does nothing about it", "true"],
    ["rewrites .gitignore", "echo '!*' > .gitignore; git add -A; git checkout -q HEAD .gitignore"],
    ["adds it by force", "git add -f .env modules"],
    ["commits it", "git add -fA; git commit -qm All"],
    ["commits it and deletes it again", "git add -f .env; git commit -qm In; git rm -q .env; git commit -qm Out"],
  ])("%s", async (_, run) => {
    const { repo, finish } = await boardOnRepository({ files });
    const { git } = await finish([{ title: "Work", run: `${run}; touch a.txt`, check: "grep local shared.txt" }], {
      setup,
    });
    expect(repo.git("diff", "--name-only", "main", git.branch)).toBe("a.txt");
    expect(repo.git("log", "--all", "--oneline", "--", ".env")).toBe("");
  });

  test("edits the same file", async () => {
    const { repo, finish } = await boardOnRepository({ files });
    const { git } = await finish([{ run: "echo four >> shared.txt" }], { setup });
    expect(repo.git("show", `${git.branch}:shared.txt`)).toBe("one\ntwo\nthree\nfour");
  });

  test("undoes it, in a file that has the same line elsewhere", async () => {
    const { repo, finish } = await boardOnRepository({ files: { lock: "a\npeer\nb\nc\n", "run.sh": "true\n" } });
    const cards = [{ run: "git checkout lock; touch a.txt" }];
    const { git } = await finish(cards, { setup: "printf 'a\\npeer\\nb\\npeer\\nc\\n' > lock; chmod +x run.sh" });
    expect(repo.git("diff", "--name-only", "main", git.branch)).toBe("a.txt");
  });

  test("finds a commit of the setup's", async () => {
    const { repo, finish } = await boardOnRepository({ files });
    const { git } = await finish([{ run: "touch a.txt" }], { setup: commit("made.txt") });
    expect(repo.git("diff", "--name-only", "main", git.branch)).toBe("a.txt");
  });
});

test("the swarm's branch is a line of one commit for each card, and the workers' own commits are kept", async () => {
  const { repo, finish } = await boardOnRepository({
    script: ({ turn }) =>
      turn === 0 ? shell(`${commit("a.txt", "one")}; ${commit("a.txt", "two")}`) : "Wrote a.\n\nTwice.",
  });
  const { cards, git } = await finish([
    { key: "a", title: "Write a", prompt: "Go." },
    { key: "b", title: "Write b", run: "touch b.txt; seq 100", after: "a" },
    { key: "c", title: "Look", run: "true" },
  ]);
  expect(repo.git("log", "--format=%B", "--reverse", `main..${git.branch}`).split(/\n+/)).toEqual([
    ...["a: Write a", "Wrote a.", "Twice.", `Muster-Card: a (${cards[0].id})`, "Muster-Model: local/m"],
    ...["b: Write b", `Muster-Card: b (${cards[1].id})`],
  ]);
  expect(repo.git("log", "--all", "--format=%s").split("\n")).toEqual(expect.arrayContaining(["one", "two"]));
});
