import fc from "fast-check";
import { expect, test } from "vitest";
import { isOwned, overlap } from "../../lib/board/owns";
import { card, openBoard, start } from "../support/board";
import { tempDir } from "../support/temp";

test.each([
  ["src", "src/a.ts", true],
  ["./src/", "src/**/*.ts", true],
  ["src/*.ts", "src/a.*", true],
  ["**/*.md", "docs", true],
  ["{a,b/c}/x", "b/c", true],
  ["src/api", "src/ui", false],
  ["src/**/*.ts", "src/**/*.css", false],
  ["*.md", "docs/**", false],
  ["src/{a,b}.ts", "src/c.ts", false],
])("%s and %s overlap: %s", (one, other, expected) => {
  expect([overlap([one], [other]), overlap([other], [one])]).toEqual([expected, expected]);
});

test("globs that own the same file always overlap", () => {
  const path = (...names) => fc.array(fc.constantFrom(...names), { maxLength: 2 });
  const glob = fc.tuple(
    path("a", "b", "*", "**", "{a,b}"),
    fc.constantFrom("a", "**", "*", "*.ts", "x.*", "x.ts", "*.md"),
  );
  const file = fc.tuple(path("a", "b"), fc.constantFrom("x.ts", "y.md"));
  const join = ([dirs, name]) => [...dirs, name].join("/");
  const property = fc.property(glob.map(join), glob.map(join), file.map(join), (one, other, name) => {
    if (isOwned([one])(name) && isOwned([other])(name)) expect(overlap([one], [other])).toBe(true);
  });
  fc.assert(property, { seed: 5, numRuns: 3000 });
});

test("cards whose files overlap never run together, and hold up no other", async () => {
  const owning = (key, owns) => card(key, { owns });
  const swarm = await start({ cards: [owning("a", "src"), owning("b", "src/x.ts"), owning("c", "docs"), card("d")] });
  expect(swarm.running()).toEqual(["a", "c", "d"]);
  expect(await swarm.waitingOn("b")).toMatchObject({ kind: "owns", text: expect.stringContaining("Waiting for a") });
  await swarm.finish("a");
  expect(swarm.running()).toEqual(["b", "c", "d"]);
});

test("a card that is retried ahead of one that has handed off does not keep it from freeing their files", async () => {
  const cards = [card("a", { owns: "src", attempts: 1 }), card("b", { owns: "src", review: "critic" })];
  const board = await openBoard({ profiles: { critic: { command: "true" } } });
  const swarm = await board.start({ phases: [{ mode: "sequential", onFailure: "continue", cards }] });
  await swarm.fail("a");
  await swarm.do("retryCard", "a");
  await swarm.finish("b");
  expect(await swarm.waitingOn("a")).toMatchObject({ kind: "owns" });
  expect([await swarm.status(), swarm.running(), (await swarm.card("b")).step]).toEqual(["running", ["b"], "review"]);
});

test("files stay owned through a review, and across swarms in one directory", async () => {
  const [board, dir] = [await openBoard(), tempDir()];
  const first = await board.start({ dir, cards: [card("a", { owns: "src", review: true })] });
  const second = await board.start({ dir, cards: [card("b", { owns: "src" })] });
  await first.finish("a");
  await board.restart();
  expect([second.running(), await second.status()]).toEqual([[], "running"]);
  await first.do("approveCard", "a");
  expect(second.running()).toEqual(["b"]);
});

test.each([
  ["side by side", {}, {}, 1],
  ["in order", {}, { after: "a" }, 0],
  ["that own their files", { owns: "x" }, { owns: "y" }, 0],
])("writers in one plain directory %s", async (_, first, second, warnings) => {
  const profiles = { coder: { acp: ["agent"] } };
  const cards = [card("a", { profile: "coder", ...first }), card("b", { profile: "coder", ...second })];
  const result = await (await start({ dir: tempDir(), cards }, { profiles })).result();
  expect(result.warnings.filter((text) => text.includes("at the same time"))).toHaveLength(warnings);
});
