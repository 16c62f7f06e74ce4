import { expect, test } from "vitest";
import { csvOf } from "../../lib/system/csv";
import { card, start } from "../support/board";
import { busySwarm, textOf } from "./support";

test("no cell of a table is a formula, or spills into another", () => {
  const cells = ["=1+1", "+1", "-1", "@A1", "\t=1", "a\n=1", "a\r=1", "a;=1", 'say "é"', 2.5, null];
  const rows = ["'=1+1", "'+1", "'-1", "'@A1", `"'\t=1"`, '"a\n=1"', '"a\r=1"', '"a;=1"', '"say ""é"""', "2.5", ""];
  expect(
    csvOf(
      cells.map((cell) => [cell]),
      ["cell"],
    ),
  ).toBe(`\ufeffcell\r\n${rows.join("\r\n")}\r\n`);
});

test("a table has a row for each card, children included", async () => {
  const rows = (await textOf((await busySwarm()).do("exportSwarm", undefined, { format: "csv" }))).split("\r\n");
  expect(rows[0]).toMatch(/^\ufeffswarm,phase,key,title,status,profile,after,parent,/);
  expect(rows[1]).toMatch(/^Busy,Make,lead,lead,running,hand,.*,local\/m,100,20,5,0.1,/);
  expect(rows[6]).toMatch(/^Busy,Make,kid,Help.,done,hand,,lead,Help.,,result of kid,,1,\d{4}-/);
});

test("a graph has phases, order, children and statuses", async () => {
  const graph = await textOf((await busySwarm()).do("exportSwarm", undefined, { format: "mermaid" }));
  const lines = graph.split("\n").map((line) => line.trim());
  expect(lines.slice(0, 3)).toEqual(["flowchart LR", 'subgraph p0["Make"]', 'c0["lead<br>running"]:::running']);
  expect(lines.filter((line) => /^\w+ \S+> \w+$/.test(line))).toEqual([
    "p0 ==> p1",
    "c1 --> c3",
    "c0 -.-> c5",
    "c3 --> c4",
  ]);
  expect(lines.flatMap((line) => /^classDef (\w+)/.exec(line)?.[1] ?? [])).toEqual(["running", "done", "queued"]);
});

test("a title stays text in a graph", async () => {
  const swarm = await start({ cards: [card("end", { title: '"]\n<b>%% `日本` #35; direction TB $$' })] });
  expect(await textOf(swarm.do("exportSwarm", undefined, { format: "mermaid" }))).toContain(
    'c0["#34;#93; #60;b#62;#37;#37; #96;日本#96; #35;35#59; direction#32;TB #36;#8288;#36;<br>running"]',
  );
});
