import fc from "fast-check";
import { expect, test } from "vitest";
import { delegateSchema } from "../../lib/board/delegation";
import { isOwned, overlap } from "../../lib/board/owns";
import { card, openBoard, start } from "../support/board";
import { tempDir } from "../support/temp";

test.each([
  ["app/(shop)", ["app/(shop)/page.tsx"], ["app/shop/page.tsx", "app/(shop)s/x"]],
  ["app/(shop)/*.ts", ["app/(shop)/a.ts"], ["app/shop/a.ts", "app/(shop)/a.css"]],
  ["app/(..)(..)photo/*", ["app/(..)(..)photo/a"], ["app/photo/a"]],
  ["app/[id]", ["app/[id]/page.tsx"], ["app/id/page.tsx", "app/[slug]/page.tsx"]],
  ["app/[...slug]/**/*.tsx", ["app/[...slug]/a.tsx", "app/[...slug]/[id]/a.tsx"], ["app/s/a.tsx"]],
  ["**/[[...slug]]/*", ["app/[[...slug]]/a.tsx"], ["app/s/a.tsx"]],
  ["app/[post-id]/[a-c].ts", ["app/[post-id]/b.ts"], ["app/[post-id]/d.ts"]],
  ["**/[user-name]/[id=int].*", ["a/[user-name]/[id=int].ts"], ["a/b/c.ts"]],
  ["app/{(shop),[id],@x}/*.ts", ["app/(shop)/a.ts", "app/[id]/a.ts", "app/@x/a.ts"], ["app/shop/a.ts"]],
  ["{a,b}", ["a/x", "b", "{a,b}/x"], ["c"]],
  ["**/{+page,+layout}.svelte", ["+page.svelte", "(app)/+layout.svelte"], ["page.svelte"]],
  ["+page.svelte, @x, c++/*.h, $id.*", ["+page.svelte", "@x/a", "c++/a.h", "$id.tsx"], ["x/a", "c/a.h"]],
  ["{{name}}/* (1).txt", ["{{name}}/a (1).txt"], ["{{name}}/a 1.txt"]],
  ["src/(a|b)/@(c|d).+(js|ts)", ["src/a/d.ts"], ["src/c/d.ts"]],
  ["src/!(a).ts", ["src/b.ts"], ["src/a.ts"]],
  ["v[0-9]+/[^a][[:digit:]].?s", ["v12/b1.ts"], ["v/b1.ts", "v1/a1.ts"]],
  ["a/\\[id\\]/*, b\\,c", ["a/[id]/x", "b,c"], ["a/i/x", "b"]],
  ["src, test/*.{ts,tsx},", ["src/a", "test/a.tsx"], ["test/a.js"]],
  ["!package.json", ["src/package.json", ".env"], ["package.json", "../a"]],
  [["!./src/a/", "src", "!**/*.lock"], ["src/b"], ["src/a/x", "src/b/x.lock", "docs"]],
  [["**", "!(shop)"], ["shop/a"], ["(shop)/a"]],
  [".", ["a/b"], ["../a"]],
  [[], [], ["a"]],
])("%j owns %j, and not %j", (owns, own, others) => {
  expect([...own, ...others].filter(isOwned([owns].flat()))).toEqual(own);
});

test.each([
  ["app/(shop)", "app/(shop)/*.ts", true],
  ["app/(shop)", "app/*/page.tsx", true],
  ["app/(shop)", "app/(admin)", false],
  ["app/(shop)", "app/shop", false],
  ["app/[id]", "app/[id]/page.tsx", true],
  ["app/[id]", "app/[slug]", false],
  ["app/[...slug]/**", "app/[id]", false],
  ["{(a),b/c}/x", "b/c", true],
  ["src, test", "test/a.ts", true],
  ["src, !src/a", "src/a", false],
  ["src, !src/[id]/**", "src/[id]/*.ts", false],
  ["src, !src/a", "src/b", true],
  ["src, !src/a/*.ts", "src/a", true],
  ["!*.json", "package.json", false],
  ["!a", "!b", true],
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
  const join = ([dirs, name]) => [...dirs, name].join("/");
  const dirs = ["a", "b", "(a)", "[ab]", "[...a]"];
  const glob = fc
    .tuple(path(...dirs, "*", "**", "{a,b}"), fc.constantFrom(...dirs, "**", "*", "*.ts", "x.*", "x.ts", "*.md"))
    .map(join);
  const owns = fc.array(
    fc.oneof(
      glob,
      glob,
      glob.map((each) => `!${each}`),
    ),
    { minLength: 1, maxLength: 2 },
  );
  const files = [[], ...dirs.flatMap((dir) => [[dir], ...dirs.map((inner) => [dir, inner])])].flatMap((each) =>
    ["x.ts", "y.md"].map((name) => join([each, name])),
  );
  const property = fc.property(owns, owns, (one, other) => {
    if (files.filter(isOwned(one)).some(isOwned(other))) expect(overlap(one, other)).toBe(true);
  });
  fc.assert(property, { seed: 5, numRuns: 5000 });
});

test("commas separate globs in a plan, an edit and a delegated task, and excluded files are free", async () => {
  const owning = (key, owns) => card(key, { owns });
  const swarm = await start({
    cards: [owning("a", "src, *.{md,txt}, !src/b"), owning("b", "src/b"), owning("c", "src")],
  });
  expect((await swarm.card("a")).owns).toEqual(["src", "*.{md,txt}", "!src/b"]);
  expect(swarm.running()).toEqual(["a", "b"]);
  await swarm.do("editCard", "c", { owns: ["docs,test"] });
  expect((await swarm.card("c")).owns).toEqual(["docs", "test"]);
  expect(delegateSchema.parse({ tasks: [{ prompt: "Go.", owns: "a, b" }] }).tasks[0].owns).toEqual(["a", "b"]);
});

test.each([
  ["src, ../up", '"../up" cannot be owned'],
  ["!/etc", '"!/etc" cannot be owned'],
  ["!", '"!" cannot be owned'],
  [" , ", "must be one line of text"],
])("owns: %j is refused", async (owns, message) => {
  await expect(start({ cards: [card("a", { owns })] })).rejects.toThrow(message);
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
