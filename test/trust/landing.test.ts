import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { boardOnRepository } from "./support";

/** A done swarm whose card calls a script of the repository's, and whose check logs each of its runs. */
async function calling() {
  const board = await boardOnRepository({ files: { "greet.sh": "echo hello\n" } });
  const { id, git } = await board.finish([
    { key: "call", run: "echo 'sh greet.sh' > main.sh", check: "echo >> ~/checks; sh main.sh" },
  ]);
  const checks = () => readFileSync(join(board.dir, "checks"), "utf8").length;
  return { ...board, id, branch: git.branch, checks, merge: (more) => board.api.mergeSwarm({ id, ...more }) };
}

test("what would land is checked first, and a failure changes nothing", async () => {
  const { repo, merge } = await calling();
  repo.git("mv", "greet.sh", "welcome.sh");
  repo.commit({});
  const before = repo.git("rev-parse", "main");
  await expect(merge()).rejects.toThrow(/The check of "call" fails on what main would become.*greet\.sh/s);
  expect([repo.git("rev-parse", "main"), repo.git("status", "--porcelain"), repo.worktrees()]).toEqual([before, "", 1]);
  await merge({ check: false });
  expect(repo.filesOn("main")).toEqual(["main.sh", "welcome.sh"]);
});

test("a check that fails is named by all the cards that share it", async () => {
  const { repo, finish, api } = await boardOnRepository();
  const { id } = await finish(["a", "b"].map((key) => ({ key, run: `touch ${key}.txt`, check: "test ! -e bad" })));
  repo.commit({ bad: "" });
  await expect(api.mergeSwarm({ id })).rejects.toThrow('The check of "a" and "b" fails');
});

test("a commit that has passed is not checked again, and may go to a new branch", async () => {
  const { repo, merge, checks, branch } = await calling();
  await expect(merge({ into: "a..b" })).rejects.toThrow("cannot be the name of a branch");
  await expect(merge({ into: "main/next" })).rejects.toThrow('beside "main"');
  await merge({ into: "feature/greeting" });
  expect([repo.git("rev-parse", "feature/greeting"), checks()]).toEqual([repo.git("rev-parse", branch), 1]);
  expect([repo.git("branch", "--show-current"), repo.filesOn("main")]).toEqual(["main", ["greet.sh"]]);
});

test("asking twice at once merges once, and both hear that it is merged", async () => {
  const { repo, merge, checks } = await calling();
  repo.commit({ "later.txt": "" });
  const results = await Promise.all([merge(), merge()]);
  expect(results.map(({ git }) => git.merged.into)).toEqual(["main", "main"]);
  expect([repo.git("rev-list", "--count", "--merges", "main"), checks()]).toEqual(["1", 2]);
});

test.each(["--ff-only", "--no-ff"])(
  "a merge with git merge %s counts, even once the branch is deleted",
  async (how) => {
    const { api, id, repo, branch } = await calling();
    const { git, lastEventId } = await api.getSwarm({ id });
    expect(git).toMatchObject({ merged: null, unmerged: 1 });
    repo.git("merge", how, branch);
    const seconds = /\{(\d+)\}/.exec(repo.git("reflog", "-1", "--date=unix", "main"))[1];
    const merged = { merged: { into: "main", pushed: false, url: null, at: seconds * 1000 }, unmerged: 0 };
    repo.commit({ "later.txt": "" });
    expect((await api.getSwarm({ id })).git).toMatchObject(merged);
    repo.git("branch", "--delete", branch);
    expect((await api.getSwarmUpdate({ id, after: lastEventId })).git).toMatchObject(merged);
    repo.git("reset", "--hard", git.base);
    expect((await api.getSwarm({ id })).git.merged).toBeNull();
  },
);

test("a merge that names a commit is refused once the branch has more", async () => {
  const { api, id, merge } = await calling();
  const { commit } = await api.getSwarmDiff({ id });
  await api.addCard({ id, card: { run: "touch more.txt" } });
  await api.getSwarm({ id, wait: 60 });
  await expect(merge({ commit })).rejects.toThrow("since you saw it");
});

describe("if the user's git signs", () => {
  async function signing() {
    const board = await boardOnRepository();
    const program = join(board.dir, "sign");
    const signature = "-----BEGIN PGP SIGNATURE-----\\n\\nx\\n-----END PGP SIGNATURE-----\\n";
    writeFileSync(
      program,
      `#!/bin/sh\ncat > /dev/null\n[ ! -e ~/locked ] || exit 2\nprintf '\\n[GNUPG:] SIG_CREATED \\n' >&2\nprintf -- '${signature}'\n`,
    );
    chmodSync(program, 0o755);
    board.repo.git("config", "gpg.program", program);
    const swarm = await board.finish([
      { run: "touch a.txt" },
      { run: "touch b.txt" },
      { run: "touch c.txt", review: true },
    ]);
    board.repo.commit({ "later.txt": "" });
    board.repo.git("config", "commit.gpgSign", "true");
    const before = board.repo.git("rev-parse", "main");
    const added = () => board.repo.git("log", "--format=raw", `${before}..main`);
    const counts = () => [/^commit /gm, /^gpgsig /gm].map((line) => added().match(line)?.length ?? 0);
    return { ...board, swarm, counts, merge: () => board.api.mergeSwarm({ id: swarm.id, partial: true }) };
  }

  test("each commit that lands is signed, once, also in a second merge", async () => {
    const { api, swarm, counts, merge } = await signing();
    await merge();
    expect(counts()).toEqual([3, 3]);
    await api.approveCard({ id: swarm.cards[2].id });
    await api.getSwarm({ id: swarm.id, wait: 60 });
    await merge();
    expect(counts()).toEqual([5, 5]);
  });

  test("a key that is locked changes nothing", async () => {
    const { dir, counts, merge } = await signing();
    writeFileSync(join(dir, "locked"), "");
    await expect(merge()).rejects.toThrow("Unlock your key");
    expect(counts()).toEqual([0, 0]);
  });
});

describe("an ordinary repository", () => {
  test("with a sparse checkout gives cards and checks all its files, and stays sparse", async () => {
    const { repo, finish, api } = await boardOnRepository({ files: { "in/a.txt": "", "out/b.txt": "" } });
    repo.git("sparse-checkout", "set", "in");
    const run = "echo x | tee -a in/a.txt out/b.txt out/c.txt; git add -A; git commit -qm Both";
    const { id } = await finish([{ run, check: "test -s out/b.txt -a -s out/c.txt" }]);
    await api.mergeSwarm({ id });
    expect(repo.filesOn("main")).toEqual(["in/a.txt", "out/b.txt", "out/c.txt"]);
    expect([existsSync(join(repo.dir, "out")), repo.git("status", "--porcelain")]).toEqual([false, ""]);
  });

  test("with a branch named muster is refused with the remedy, and not worked in directly", async () => {
    const { repo, begin } = await boardOnRepository();
    repo.git("branch", "muster");
    await expect(begin([{ prompt: "Go." }], { workspace: undefined })).rejects.toThrow("git branch -m muster");
  });

  test("with a nested repository that has no commit works, also when that is copied", async () => {
    const { repo, finish } = await boardOnRepository();
    repo.git("init", "-q", "nested");
    repo.write("nested/x.txt", "");
    const { git } = await finish([{ run: "touch a.txt", check: "test -e nested/x.txt" }], { copy: ["nested"] });
    expect(repo.filesOn(git.branch)).toEqual(["a.txt", "shared.txt"]);
  });

  async function encrypted(keyFolder) {
    const board = await boardOnRepository();
    const { repo } = board;
    repo.write(`.git/${keyFolder}/key`, "");
    const filter = `test -e "$(git rev-parse --git-dir)/${keyFolder}/key" && tr a-mn-z n-za-m`;
    for (const [name, value] of Object.entries({ smudge: filter, clean: filter, required: "true" }))
      repo.git("config", `filter.git-crypt.${name}`, value);
    repo.commit({ ".gitattributes": "*.key filter=git-crypt\n", "a.key": "plain\n" });
    return { ...board, swarm: await board.finish([{ run: "cp a.key b.key", check: "grep plain b.key" }]) };
  }

  test("with a filter whose key is in its git directory works, and commits no plain text", async () => {
    const { repo, swarm } = await encrypted("git-crypt");
    expect(repo.git("show", `${swarm.git.branch}:b.key`)).toBe("cynva");
  });

  test("with a filter that cannot work in a worktree says so", async () => {
    const { swarm } = await encrypted("elsewhere");
    expect(swarm.cards[0].error).toMatch(
      /^The repository's filter "git-crypt" fails in a new worktree.*workspace: dir/,
    );
  });
});
