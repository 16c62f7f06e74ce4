import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GRAMMARS } from "../../components/diff/syntax/grammars";
import { languageOf } from "../../components/diff/syntax/languages";
import { passagesOf } from "../../components/diff/syntax/passages";
import { loadGrammar, tokenize } from "../../components/diff/syntax/tokens";
import { changed, numbered } from "./support";

test("a hunk that begins inside a comment is a comment, in the version that has it so", async () => {
  const before = `/*\n${numbered(20)}return 1;\n*/\n`;
  const after = `${numbered(20)}return 2;\n`;
  const [file] = (await changed({ "a.ts": before }, { "a.ts": after })).files;
  await loadGrammar("typescript");
  const [old, fresh] = passagesOf(file, after).map(({ text }) => tokenize("typescript", text));
  expect([old[21][0], fresh[20][0]]).toEqual([
    { text: "return 1;", hue: "comment" },
    { text: "return", hue: "keyword" },
  ]);
  expect(passagesOf(file).map(({ side, first }) => `${side} ${first}`)).toEqual([
    "before 1",
    "before 19",
    "after 1",
    "after 18",
  ]);
});

test("every language loads, and keeps each character on its line", async () => {
  const text = '\ufeff<a b="c">&amp;\r\n\n\t/* é */ `x` # "y\n';
  for (const language of Object.keys(GRAMMARS)) {
    await loadGrammar(language);
    const lines = tokenize(language, text).map((tokens) => tokens.map((token) => token.text).join(""));
    expect(lines, language).toEqual(text.split("\n"));
  }
});

test("a language is known by a file's name or its extension", () => {
  const paths = [
    "a.b/Makefile",
    "x.test.TSX",
    "CMakeLists.txt",
    "Dockerfile.dev",
    "notes.txt",
    "constructor",
    "bin/go",
  ];
  expect(paths.map(languageOf)).toEqual([
    "makefile",
    "typescript",
    "cmake",
    "dockerfile",
    undefined,
    undefined,
    undefined,
  ]);
});

function luminanceOf(hex) {
  const [red, green, blue] = hex
    .match(hex.length === 3 ? /./g : /../g)
    .map((digits) => Number.parseInt(digits.padEnd(2, digits), 16) / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test.each([
  ["light", 0],
  ["dark", 1],
])("every hue can be read on every line in the %s theme", (_, place) => {
  const sheets = ["app/theme.css", "components/diff/diff.css"].map((path) => readFileSync(path, "utf8"));
  const theme = sheets.map((sheet) => sheet.split(".dark {")[place]).join("");
  const named = (names) => [...theme.matchAll(new RegExp(`--(${names}): #(\\w+)`, "g"))];
  const [inks, papers] = [
    named("hue-\\w+|color-ink|color-soft"),
    named("added-\\w+|removed-\\w+|color-raised|color-well"),
  ];
  expect([inks.length, papers.length]).toEqual([8, 8]);
  for (const [, ink, inkHex] of inks) {
    for (const [, paper, paperHex] of papers) {
      const [darker, lighter] = [inkHex, paperHex].map(luminanceOf).sort((one, other) => one - other);
      expect((lighter + 0.05) / (darker + 0.05), `${ink} on ${paper}`).toBeGreaterThanOrEqual(4.5);
    }
  }
});
