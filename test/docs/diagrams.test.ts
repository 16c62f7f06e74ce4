import { expect, test } from "vitest";
import { CARD_STEPS } from "../../lib/board/steps";
import { TRANSITIONS } from "../../lib/board/transitions";
import { flatten, nodesIn } from "./pages";

const PAGE = "docs/architecture.md";

test("the diagram of a card's statuses has every transition, and no other", () => {
  const { value } = nodesIn(PAGE, "code").find((block) => block.value.startsWith("stateDiagram"));
  const drawn = [...value.matchAll(/(\w+) --> (\w+): (.+)/g)].flatMap(([, from, to, verbs]) =>
    verbs.split(", ").map((verb) => `${from} ${verb} ${to}`),
  );
  const real = Object.entries(TRANSITIONS).flatMap(([verb, { from, to }]) =>
    from.flatMap((one) => to.map((other) => `${one} ${verb} ${other}`)),
  );
  expect(drawn.sort()).toEqual(real.sort());
});

test("the table of a card's steps has them in their order", () => {
  const firstColumns = nodesIn(PAGE, "table").map(({ children: rows }) =>
    rows.map(({ children: [cell] }) => flatten(cell).at(-1).value),
  );
  expect(firstColumns).toContainEqual(["Step", ...CARD_STEPS]);
});
