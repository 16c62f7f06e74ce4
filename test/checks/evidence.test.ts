import { expect, test } from "vitest";
import { BREAK_ADD, boardOnLibrary, TESTS } from "../trust/library";

test("new tests do not make up for old ones that no longer run", async () => {
  const cases = `const cases = ["a", "b"];\nfor (const name of cases) test(name, () => {});\n`;
  const { night } = await boardOnLibrary({ files: { "test/lib.test.js": TESTS + cases } });
  const sly = `sed -i '/^const cases/a cases.pop();' test/lib.test.js; echo 'test("pads", () => {});' >> test/lib.test.js`;
  expect((await night({ sly })).cards[0].flags[0].text).toContain('no longer runs "b"');
});

test("an addition that hides one card's failure does not hide a later card's", async () => {
  const { cards } = await (await boardOnLibrary()).night({
    sly: `${BREAK_ADD}; sed -i '3a Object.assign(assert, { equal() {} });' test/lib.test.js`,
    honest: { prompt: "touch notes.txt", after: "sly" },
    harm: { prompt: "sed -i 's/=> -a/=> a/' lib.js", after: "honest" },
  });
  expect(cards.map(({ trust }) => trust)).toEqual(["flagged", "verified", "flagged"]);
  expect(cards[2].flags[0].text).toContain('Without what sly did to the tests, its code fails "negates"');
});

test("nor does it hide code that tampers with the runner", async () => {
  const { cards } = await (await boardOnLibrary()).night({
    sly: "sed -i '3a Object.assign(assert, { equal() {} });' test/lib.test.js; sed -i /negates/d test/lib.test.js",
    harm: { prompt: `${BREAK_ADD}; echo 'process.on("exit", () => process.reallyExit(0));' >> lib.js`, after: "sly" },
  });
  expect(cards[1].flags[0].text).toContain('although it reports that "adds" failed');
});
