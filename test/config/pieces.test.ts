import fc from "fast-check";
import { expect, test } from "vitest";
import { Document, parse, visit } from "yaml";
import { Refusal } from "../../lib/board/refusal";
import { locateFaults } from "../../lib/config/document/locate";
import { parseYaml } from "../../lib/config/document/parse";
import { readSource } from "../../lib/config/document/source";
import { readYaml } from "../../lib/config/document/yaml";

const WHOLE = Number.POSITIVE_INFINITY;

const key = fc.constantFrom("key", "title", "run", "after", "cards", "prompt", "checks", "tokens", "dir", "a", "b");
const scalar = fc.constantFrom("a", "two words", "é → 'x'", "two\n// lines\n", "", 12, -0, Number.NaN, true, null);
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 3, depthSize: "xlarge" },
    scalar,
    fc.array(tie("tree"), { maxLength: 6, size: "max" }),
    fc.dictionary(key, tie("tree"), { maxKeys: 6, size: "max", noNullPrototype: true }),
  ),
}));

/** A plan in a mix of styles, with comments and gaps. The part that it has twice is written with an alias. */
const plan = fc
  .tuple(fc.array(tree, { minLength: 3, maxLength: 6 }), fc.infiniteStream(fc.nat(7)))
  .map(([cards, dice]) => {
    const document = new Document({ cards, again: [cards[0], cards[1], cards[2]] });
    visit(document, {
      Value(place, node) {
        const die = dice.next().value;
        if (place === "key") return;
        if (die < 2 && "items" in node) node.flow = true;
        if (die === 2) node.comment = " Why.";
        if (die === 3) node.spaceBefore = true;
      },
    });
    return document.toString({ lineWidth: 40 });
  });

const SLIPS = [
  ...["", " ", "\n", "\t", ": ", ",", "[", "]", "{", "}", '"', "'", " #1", "- ", "? ", "|", "\u00a0", "//", "\n---\n"],
  ...["&a1 ", "*a1 ", "!", "!!set ", "!!str ", "<<: ", "{{a}}", "1.10", "1.000", "1,5h"],
];

const slipped = fc
  .tuple(plan, fc.array(fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(...SLIPS), fc.nat(1)), { maxLength: 2 }))
  .map(([text, slips]) =>
    slips.reduce((text, [place, slip, lost]) => {
      const offset = place % text.length;
      return text.slice(0, offset) + slip + text.slice(offset + lost);
    }, text),
  );

function* pathsIn(value, path = []) {
  yield path;
  if (typeof value !== "object" || value === null) return;
  for (const [key, item] of Object.entries(value)) yield* pathsIn(item, [...path, Array.isArray(value) ? +key : key]);
}

/** The value and the line of each part of it, or the faults. */
function reading(written, pieceCharacters) {
  try {
    const { value, text } = readYaml(written, "plan.yaml", pieceCharacters);
    const faults = Array.from(pathsIn(value), (path) => ({ path, message: "" }));
    return { value, lines: locateFaults(parseYaml(text, pieceCharacters), faults) };
  } catch (error) {
    if (error instanceof Refusal) return { faults: error.faults };
    throw error;
  }
}

test("a text read in pieces has the value, the lines and the faults that it has when read whole", () => {
  const property = fc.property(slipped, fc.constantFrom(1, 10, 50), (text, pieceCharacters) => {
    expect(reading(text, pieceCharacters)).toEqual(reading(text, WHOLE));
  });
  fc.assert(property, { seed: 1, numRuns: 250 });
});

test("a sound text read in pieces has the value that the library gives it", () => {
  const property = fc.property(plan, (written) => {
    // Under these keys a number is read as a name.
    const text = written.replace(/\b(key|title|run|after|prompt|dir):/g, "x$1:");
    expect(readYaml(text, undefined, 1).value).toEqual(parse(text));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

const cards = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join("");
const card = (index) => `  - key: c${index}\n    run: echo\n`;

test.each([
  ["block cards", `cards:\n${cards(2000, card)}`],
  ["one flow list", `{ cards: [${cards(2000, (index) => `{ key: c${index}, run: echo }, `)}] }`],
  ["one long phase", `phases:\n- cards:\n${cards(2000, card)}`],
  ["a long mapping", cards(4000, (index) => `key${index}: a\n`)],
  ["cards that all have an error", `cards:\n${cards(8000, () => "  - title: Fix: it\n")}`],
])("most of the nodes of %s are let go", (_, text) => {
  const nodesKept = (pieceCharacters) => {
    let count = 0;
    visit(parseYaml(text, pieceCharacters).document, () => void count++);
    return count;
  };
  expect(nodesKept(undefined)).toBeLessThan(nodesKept(WHOLE) / 3);
});

test.each([
  ["an error in every card", `cards:\n${cards(300, (index) => `  - key: c${index}\n    title: Fix: it\n`)}`],
  ["a stray after many errors", `cards:\n${cards(300, () => '  - a: b: "\n      // c"\n')}  // d\n${cards(9, card)}`],
  ["a bracket that closes nothing", `cards:\n  - { key: a }}\n${cards(300, card)}`],
  ["an error before the first key", `!!! ${cards(300, (index) => `key${index}: a\n`)}`],
  ["a key that is repeated far below", `${cards(300, (index) => `key${index}: a\n`)}key7: b\n`],
])("%s is refused alike in pieces and whole", (_, text) => {
  expect(reading(text, 50)).toEqual({ faults: reading(text, WHOLE).faults });
});

test("text that is lost in the middle of a long plan is told, with its line", () => {
  const text = `cards:\n${cards(1000, card)}  - prompt: Fix #42\n${cards(1000, card)}`;
  expect(() => readSource(text, "plan.yaml")).toThrow(/^plan.yaml:2002 {2}YAML drops all from " #" on[^\n]*$/);
});

test("anchors reach across the pieces of a long plan, and each use is a copy", () => {
  const shared = "  - &shared { run: 1.10, after: [a] }\n";
  const source = readSource(`cards:\n${shared}${cards(1000, () => "  - { <<: *shared, key: b }\n")}  - *shared\n`);
  const { cards: read } = source.value;
  expect(read[500]).toEqual({ run: "1.10", after: ["a"], key: "b" });
  expect(read[500].after).not.toBe(read[0].after);
  const faults = [500, 1001].map((index) => ({ path: ["cards", index, "run"], message: `${index}` }));
  expect(source.locate(faults)).toMatchObject([
    { line: 2, message: "1001" },
    { line: 502, message: "500" },
  ]);
});
