import { readFileSync, statSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import Sqlite from "better-sqlite3";
import { chain, fanOut } from "../bench/speed/graphs.js";
import { openBoard } from "../bench/speed/in-process.js";

const mode = process.argv[2];
const board = await openBoard();
const g = process.argv[3] === "fan" ? fanOut(2000) : chain(200);
if (mode === "trace") {
  for (let i = 0; i < 4; i++) await board.run(chain(200));
  const st = Object.getPrototypeOf(new Sqlite(":memory:").prepare("select 1"));
  const log = [];
  for (const m of ["run", "get", "all"]) {
    const o = st[m];
    st[m] = function (...a) {
      log.push(
        m +
          " " +
          this.source
            .replace(/select .{60,}? from/, "select … from")
            .replace(/\(.{60,}?\)/g, "(…)")
            .slice(0, 200),
      );
      return o.apply(this, a);
    };
  }
  await board.run(chain(200));
  const at = log.flatMap((l, i) => (l.includes("COMMIT") ? [i] : []));
  console.log(at.length, log.slice(at[100] + 1, at[101] + 1).join("\n"));
  const wal = readFileSync(board.home.database + "-wal");
  const db = new Sqlite(board.home.database);
  const ps = wal.readUInt32BE(8);
  const names = new Map(db.prepare("select pageno,name from dbstat").raw().all());
  const c = {};
  let commits = 0;
  for (let o = 32; o + 24 + ps <= wal.length; o += 24 + ps) {
    const n = names.get(wal.readUInt32BE(o)) ?? "?";
    c[n] = (c[n] ?? 0) + 1;
    if (wal.readUInt32BE(o + 4)) commits++;
  }
  console.log(
    ps,
    commits,
    Object.entries(c)
      .map(([n, v]) => n + " " + (v / commits).toFixed(2))
      .filter((s) => !/ 0.0/.test(s))
      .join("\n"),
  );
} else {
  const n = process.argv[3] === "fan" ? 4 : 20;
  for (let i = 0; i < n / 4 + 1; i++) await board.run(g);
  const s = new Session();
  s.connect();
  if (mode === "prof") {
    await s.post("Profiler.enable");
    await s.post("Profiler.setSamplingInterval", { interval: 200 });
    await s.post("Profiler.start");
  }
  const c0 = process.cpuUsage();
  const t = [];
  for (let i = 0; i < n; i++) t.push(await board.run(g));
  const c = process.cpuUsage(c0);
  t.sort((a, b) => a - b);
  console.log(
    "user",
    (c.user / n / g.length).toFixed(0),
    "sys",
    (c.system / n / g.length).toFixed(0),
    "wall med",
    ((t[n >> 1] / g.length) * 1000).toFixed(0),
    "min",
    ((t[0] / g.length) * 1000).toFixed(0),
  );
  if (mode === "prof") writeFileSync("/tmp/hop.cpuprofile", JSON.stringify((await s.post("Profiler.stop")).profile));
}
await board.close();
process.exit(0);
