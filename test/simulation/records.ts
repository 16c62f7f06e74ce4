import Database from "better-sqlite3";

const QUERIES = {
  swarms: "select id, status, workers, loose, workspace from swarms order by rowid",
  phases: `select id, swarm_id as swarmId, name, mode, workers, need, barrier, approve, on_failure as onFailure,
    approved_at as approvedAt, opened_at as openedAt from phases order by position`,
  cards: `select id, swarm_id as swarmId, phase_id as phaseId, parent_id as parentId, sequence, depth, key, status, step,
    conflict, profile, review, owns, not_before as notBefore, failures, forgiven, interruptions, surplus, by_agent as byAgent, summary,
    role, "each", best_of as bestOf, item, data ->> 'results' as results
    from cards left join handoffs on card_id = id order by cards.position, cards.rowid`,
  links: "select card_id as cardId, after_id as afterId from dependencies order by rowid",
  runs: `select id, card_id as cardId, stage, awaits, profile ->> 'name' as profile from runs where outcome is null`,
  messages: "select from_id as fromId, to_id as toId, wants_reply as wantsReply, text from messages",
  resting: "select profile from failure_streaks where cards >= 3",
};

/** Reads the database through a connection of its own, which sees only what has been committed. */
export class Records {
  constructor(file) {
    this.db = new Database(file);
    this.queries = Object.entries(QUERIES).map(([name, sql]) => [name, asJson(sql, this.db)]);
    this.eventsAfter = this.db.prepare(
      "select id, type, swarm_id as swarmId, card_id as cardId, data from events where id > ?",
    );
    this.comments = this.db.prepare("select text from feedback where comment").pluck();
  }

  /** The board, with each row joined to those that it names. */
  read() {
    const rows = Object.fromEntries(this.queries.map(([name, query]) => [name, JSON.parse(query.get())]));
    const { swarms, phases, cards, links, runs, messages, resting } = rows;
    const byId = new Map([...swarms, ...phases, ...cards].map((row) => [row.id, row]));
    for (const swarm of swarms) Object.assign(swarm, { phases: [], cards: [] });
    for (const phase of phases) {
      Object.assign(phase, { swarm: byId.get(phase.swarmId), cards: [] }).swarm.phases.push(phase);
    }
    for (const card of cards) {
      const [swarm, phase, parent] = [card.swarmId, card.phaseId, card.parentId].map((id) => byId.get(id));
      Object.assign(card, { swarm, phase, parent, after: [], children: [], review: JSON.parse(card.review) });
      for (const field of ["owns", "bestOf", "item", "results"]) card[field] = JSON.parse(card[field]);
      swarm.cards.push(card);
    }
    for (const card of cards) (card.parent?.children ?? card.phase.cards).push(card);
    for (const { cardId, afterId } of links) byId.get(cardId).after.push(byId.get(afterId));
    for (const run of runs) {
      // A card that was asked for a reply may have been deleted since.
      const awaits = JSON.parse(run.awaits)?.flatMap((id) => byId.get(id) ?? []);
      Object.assign(run, { card: byId.get(run.cardId), awaits });
      run.card.run = run;
    }
    return { swarms, phases, cards, runs, messages, byId, resting: resting.map(({ profile }) => profile) };
  }

  /** Opening a database takes longer than a whole seed does, so one serves them all. */
  empty() {
    const kept = ["boards", "__drizzle_migrations"];
    const tables = this.db.prepare("select name from sqlite_master where type = 'table'").pluck().all();
    const deletions = tables.filter((name) => !kept.includes(name)).map((name) => `delete from "${name}";`);
    this.db.exec(`pragma foreign_keys = off; begin; ${deletions.join("")} commit;`);
  }
}

/** The board is read after every commit, and one text crosses from SQLite much faster than its rows would. */
function asJson(sql, db) {
  const fields = db
    .prepare(sql)
    .columns()
    .map(({ name }) => `'${name}', "${name}"`);
  return db.prepare(`select json_group_array(json_object(${fields})) from (${sql})`).pluck();
}
