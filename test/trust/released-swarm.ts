import { execSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { handoffOf } from "../../lib/board/handoff";
import { profileFor } from "../../lib/board/profile";
import { openStore } from "../../lib/store/store";
import { newId } from "../../lib/system/ids";

/**
 * Writes what release 0.1.0 left of a swarm, in git and in the database, while no server runs. Its worktrees have a list
 * of exclusions, no record of their setup and no mark in their reflog. Its commits rows span the worker's own commits.
 */
export class ReleasedSwarm {
  /** `swarm` has started, and waits at its gate. */
  constructor({ home, repo, dir }, swarm) {
    Object.assign(this, { home, repo, dir, swarm, branch: `muster/${swarm.id}` });
    this.store = openStore(home.database);
    this.db = new Sqlite(home.database);
    this.db.exec("update phases set approved_at = 1, opened_at = 1; update swarms set status = 'running'");
    repo.git("branch", this.branch);
    mkdirSync(home.workspaces, { recursive: true });
  }

  close() {
    this.db.close();
    this.store.close();
  }

  /** Cuts a card's worktree, with the copy and the setup. */
  cut(key) {
    const path = this.pathOf(key);
    this.repo.git("worktree", "add", "-B", `${this.branch}-${this.idOf(key)}`, path, this.branch);
    this.shell(key, `cp '${this.repo.dir}/.env' '${this.repo.dir}/local.cfg' .; echo ok > installed`);
    writeFileSync(`${path}.exclude`, "\n/installed\n/local.cfg\n");
  }

  /** Runs commands in its worktree, as its worker or a person would. */
  shell(key, commands) {
    const identity = { NAME: "Test", EMAIL: "test@example.com" };
    const variables = ["AUTHOR", "COMMITTER"].flatMap((who) =>
      Object.entries(identity).map(([part, value]) => [`GIT_${who}_${part}`, value]),
    );
    const env = { PATH: process.env.PATH, HOME: this.dir, ...Object.fromEntries(variables) };
    return execSync(commands, { cwd: this.pathOf(key), env, encoding: "utf8", stdio: "pipe" }).trim();
  }

  handOff(key) {
    const git = `git -c core.excludesFile='${this.pathOf(key)}.exclude'`;
    this.shell(key, `${git} add --all; git commit -m '${key}: Work'`);
    this.store.atomically(() => this.store.handoffs.save(this.idOf(key), handoffOf(`The result of ${key}.`)));
    this.recordCommits(key);
  }

  /** For a check or a reviewer, which leaves litter there. */
  lend(key) {
    writeFileSync(`${this.pathOf(key)}.lent`, this.shell(key, "git rev-parse HEAD"));
    this.shell(key, "echo litter > litter.tmp");
  }

  /** Merges the swarm's branch into the card's, with that branch as the first parent. */
  catchUp(key) {
    const swapped = `git commit-tree -p ${this.branch} -p HEAD^ -m 'Merge ${key}' 'HEAD^{tree}'`;
    this.shell(
      key,
      `git merge-base --is-ancestor ${this.branch} HEAD || { git merge --no-edit ${this.branch} && git reset --soft $(${swapped}); }`,
    );
    this.recordCommits(key);
  }

  advance(key) {
    this.shell(key, `git update-ref refs/heads/${this.branch} HEAD`);
  }

  finish(key) {
    for (const step of ["handOff", "catchUp", "advance"]) this[step](key);
    this.shell(key, `rm '${this.pathOf(key)}.exclude'`);
    this.repo.git("worktree", "remove", "--force", this.pathOf(key));
    this.repo.git("branch", "-D", `${this.branch}-${this.idOf(key)}`);
    this.leave(key, { status: "done", step: "merge", ended_at: 2 }, [["merging", "handed_off"]]);
  }

  /** Each run is its stage, and its outcome unless it was live. */
  leave(key, columns, runs) {
    const card = this.store.cards.get(this.idOf(key));
    const { policyId } = this.store.swarms.get(card.swarmId);
    const profile = JSON.stringify(profileFor(card, this.store.policies.get(policyId)));
    const settings = Object.keys(columns).map((name) => `${name} = @${name}`);
    this.db.prepare(`update cards set ${settings} where id = @id`).run({ ...columns, id: card.id });
    const insert = this.db.prepare(
      `insert into runs (id, swarm_id, card_id, purpose, stage, attempt, token_hash, started_at, ended_at, outcome, policy_id, profile)
       values (?, ?, ?, 'work', ?, 1, ?, 1, ?, ?, ?, ?)`,
    );
    for (const [stage, outcome = null] of runs)
      insert.run(newId(), card.swarmId, card.id, stage, newId(), outcome && 2, outcome, policyId, profile);
  }

  recordCommits(key) {
    const [base, head] = this.shell(key, `git merge-base ${this.branch} HEAD; git rev-parse HEAD`).split("\n");
    this.db.prepare("replace into commits (card_id, base, head) values (?, ?, ?)").run(this.idOf(key), base, head);
  }

  idOf(key) {
    return this.swarm.cards.find((card) => card.key === key).id;
  }

  pathOf(key) {
    return this.home.scratch(this.idOf(key));
  }
}
