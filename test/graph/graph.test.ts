import { expect, test } from "vitest";
import { layOutFor, READABLE_ZOOM, zoomToFit } from "../../components/graph/layout";
import { ancestryOf, traceOf } from "../../components/graph/trace";
import { tileAfter, tilesOf } from "../../components/graph/walk";

const LAPTOP = { width: 1040, height: 560 };
const PHONE = { width: 390, height: 700 };

const card = (id, more = {}) => ({ id, key: id, after: [], parentId: null, sequence: null, ...more });
const many = (amount, more) => Array.from({ length: amount }, (_, index) => card(`c${index}`, more));

/** Each argument is the cards of one phase. */
function draw(screen, ...groups) {
  const phases = groups.map((_, index) => ({ id: `P${index}`, name: `P${index}`, mode: "parallel", barrier: true }));
  const cards = groups.flatMap((group, index) => group.map((each) => ({ ...each, phase: `P${index}` })));
  const layout = layOutFor(screen, phases, cards, new Set());
  const [ancestry, tiles] = [ancestryOf(phases, cards, layout.links), tilesOf(layout.shapes)];
  return {
    ...layout,
    tiles,
    kinds: [...new Set(tiles.map(({ kind }) => kind))],
    trace(id) {
      const { has, follows } = traceOf([id], ancestry);
      return {
        cards: cards.map((each) => each.id).filter(has),
        arrows: layout.arrows
          .filter(follows)
          .map((each) => each.id)
          .sort(),
      };
    },
    step: (id, key) =>
      tileAfter(
        key,
        tiles.find((tile) => tile.id === id),
        tiles,
        ancestry,
      )?.id,
  };
}

test.each([
  [12, LAPTOP, "card"],
  [40, LAPTOP, "card"],
  [100, LAPTOP, "stack"],
  [100, { width: 2300, height: 1100 }, "card"],
  [12, PHONE, "card"],
  [40, PHONE, "stack"],
])("%i cards on a screen of %o are drawn as a %s, and fit at a zoom that can be read", (amount, screen, kind) => {
  const graph = draw(screen, many(amount));
  expect(graph.kinds).toEqual([kind]);
  expect(zoomToFit(graph, screen)).toBeGreaterThanOrEqual(READABLE_ZOOM);
});

test("a wrapped column keeps its children's trays, and no two cards overlap", () => {
  const kin = [card("k1", { parentId: "c3" }), card("k2", { parentId: "c3", after: ["k1"] })];
  const { tiles, arrows, shapes } = draw(LAPTOP, [...many(20), ...kin]);
  expect(tiles).toHaveLength(22);
  expect(shapes.filter(({ kind }) => kind === "childGroup")).toHaveLength(1);
  expect(arrows.map(({ id }) => id)).toEqual(["k1 k2"]);
  const overlap = (a, b) => a !== b && Math.abs(a.x - b.x) < a.width && Math.abs(a.y - b.y) < a.height;
  expect(tiles.filter((a) => tiles.some((b) => overlap(a, b)))).toEqual([]);
});

const kin = [card("k1", { parentId: "lead" }), card("k2", { parentId: "lead" })];
const SWARM = [[card("a"), card("b")], [card("lead", { after: ["a"] }), card("open"), ...kin], [card("end")]];

test("a trace runs through links, barriers and children, and never across to a sibling", () => {
  const { trace } = draw(LAPTOP, ...SWARM);
  expect(trace("k1")).toEqual({
    cards: ["a", "lead", "k1", "end"],
    arrows: ["P2/barrier end", "a lead", "lead P2/barrier"],
  });
  expect(trace("b")).toEqual({
    cards: ["b", "open", "end"],
    arrows: ["P1/barrier open", "P2/barrier end", "b P1/barrier", "open P2/barrier"],
  });
  expect(trace("lead").cards).toEqual(["a", "lead", "k1", "k2", "end"]);
  expect(trace("end").cards).toHaveLength(7);
});

test("a trace runs through a stack by the cards in it", () => {
  const ends = [card("mine", { after: ["c7"] }), card("other", { after: ["c8"] })];
  const { trace, kinds } = draw(LAPTOP, [card("split"), ...many(500, { after: ["split"] }), ...ends]);
  expect(kinds).toContain("stack");
  expect(trace("mine")).toEqual({ cards: ["split", "c7", "mine"], arrows: ["P0/1 mine", "split P0/1"] });
});

test("left and right follow the arrows, and down reaches every card", () => {
  const { step } = draw(LAPTOP, ...SWARM);
  expect([step("b", "ArrowRight"), step("open", "ArrowRight"), step("end", "ArrowRight")]).toEqual([
    "open",
    "end",
    undefined,
  ]);
  expect([step("k2", "ArrowLeft"), step("lead", "ArrowLeft"), step("k2", "ArrowRight")]).toEqual(["lead", "a", "end"]);
  expect(step("lead", "ArrowDown")).toMatch(/^k/);

  const grid = draw(LAPTOP, many(20));
  const walked = ["c0"];
  for (const id of walked) walked.push(...[grid.step(id, "ArrowDown") ?? []].flat());
  expect(walked).toEqual(many(20).map(({ id }) => id));
});
