import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { OWNER } from "../../lib/board/event";
import { contract, operationNames } from "../../lib/contract";
import { isOpenTo } from "../../lib/contract/operation";
import { readArchive } from "../../lib/features/archives/import/read";
import { restore } from "../../lib/features/archives/import/restore";
import { SecondWriter } from "../../lib/store/second-writer";
import { card, openBoard, start } from "../support/board";

const LISTS = operationNames.filter(
  (name) =>
    /^(list|getOverview|getCost)/.test(name) &&
    isOpenTo(contract[name].roles, "owner") &&
    contract[name].input.safeParse({}).success,
);

/** A second writer whose first only notes what it is told. */
function secondWriter({ home }, hooks = {}) {
  const told = [];
  const names = ["takeTurn", "endTurn", "staged", "committed", "discard"];
  const first = Object.fromEntries(names.map((name) => [name, (...args) => told.push(name) && hooks[name]?.(...args)]));
  const writer = new SecondWriter(home.database, first);
  onTestFinished(() => writer.store.close());
  return { told, change: (work) => writer.change(OWNER, () => 0, work) };
}

const inThread = ({ home }) => ({ home, isInThread: true });

function rowCounts({ home }) {
  const sqlite = new Sqlite(home.database, { readonly: true });
  onTestFinished(() => void sqlite.close());
  const tables = [
    "swarms",
    "phases",
    "cards",
    "dependencies",
    "runs",
    "handoffs",
    "holdups",
    "events",
    "staged_swarms",
  ];
  return tables.map((table) => sqlite.prepare(`select count(*) from ${table}`).pluck().get());
}

test("nothing shows a swarm that is staged, and the next server deletes one that was never published", async () => {
  const original = await start({ cards: [card("a"), card("b", { after: ["a"] })] });
  await original.finish("a");
  const archive = readArchive(JSON.parse(await (await original.do("exportSwarm")).text()));
  const board = await openBoard();
  const look = () =>
    Promise.all([
      ...LISTS.map((name) => board.api[name]()),
      board.api.listSwarms({ shelved: true }),
      board.api.listCards({ all: true }),
      board.api.exportBoard({ name: "default" }).then((file) => file.text()),
      board.api.getSwarm({ id: original.id.slice(0, 6) }).catch(String),
      board.api.getSwarm({ id: original.id }).catch(String),
      board.api.unshelveSwarm({ id: original.id }).catch(String),
      board.api.getCard({ id: original.idOf("a") }).catch(String),
    ]);
  const [before, rowsBefore] = [await look(), rowCounts(board)];

  const die = () => {
    throw new Error("Killed.");
  };
  expect(() => secondWriter(board, { staged: die }).change((tx) => restore(tx, archive, inThread(board)))).toThrow(
    "Killed.",
  );
  expect(rowCounts(board)).not.toEqual(rowsBefore);
  expect(await look()).toEqual(before);
  await board.restart();
  expect(rowCounts(board)).toEqual(rowsBefore);
});

test("an archive's history follows its import's event, after whatever happened while it was staged", async () => {
  const original = await start({ cards: [card("a")] });
  await original.finish("a");
  const archive = readArchive(JSON.parse(await (await original.do("exportSwarm")).text()));
  const board = await openBoard();
  const rival = secondWriter(board);
  const meanwhile = (name) => rival.change((tx) => tx.record("token.created", null, null, { name }));
  secondWriter(board, { staged: () => meanwhile("during") }).change((tx) => restore(tx, archive, inThread(board)));
  meanwhile("after");

  const history = archive.swarms[0].events.map(({ type }) => type);
  const { events } = await board.api.listEvents({});
  expect(events.map(({ type }) => type)).toEqual(["token.created", "board.imported", ...history, "token.created"]);
  expect(events[1].data.events).toBe(history.length);
});

test("a change is made again if a saved plan or a schedule that it writes has changed since it read", async () => {
  const board = await openBoard();
  const save = (tx, name) => tx.record("schedule.saved", null, null, { name });
  const meanwhile = ["nightly", "weekly"];
  const rival = secondWriter(board);
  const writer = secondWriter(board, {
    takeTurn: () => writer.told.length === 1 && rival.change((tx) => save(tx, meanwhile.pop())),
  });

  writer.change((tx) => save(tx, "nightly"));
  expect(writer.told.splice(0)).toEqual(["takeTurn", "committed", "endTurn"]);
  writer.change((tx) => save(tx, "nightly"));
  expect(writer.told).toEqual(["takeTurn", "endTurn", "takeTurn", "committed", "endTurn"]);
});

test("a change takes the turn only to write, and is made again if its swarm has changed since it read", async () => {
  const swarm = await start({ title: "Old", cards: [card("a")] });
  const other = await swarm.board.start({ cards: [card("a")] });
  const rename = (tx, id, mark) => {
    const found = tx.store.swarms.get(id);
    tx.changeSwarm({ next: { ...found, title: found.title + mark }, type: "swarm.edited" });
  };
  const meanwhile = [swarm.id, other.id];
  const rival = secondWriter(swarm.board);
  const writer = secondWriter(swarm.board, {
    takeTurn: () => writer.told.length === 1 && rival.change((tx) => rename(tx, meanwhile.pop(), " rival")),
  });

  writer.change((tx) => rename(tx, swarm.id, " one"));
  expect(writer.told.splice(0)).toEqual(["takeTurn", "committed", "endTurn"]);
  writer.change((tx) => rename(tx, swarm.id, " two"));
  expect(writer.told).toEqual(["takeTurn", "endTurn", "takeTurn", "committed", "endTurn"]);
  expect((await swarm.result()).title).toBe("Old one rival two");
});
