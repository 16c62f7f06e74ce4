import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FOLDER, render } from "../../scripts/reference/page";
import { PAGES } from "../../scripts/reference/pages";
import { ROOT, read } from "./pages";

const MEND = "Run `npm run reference`, and commit what it writes.";

test("the reference holds the generated pages and no others", () => {
  expect(readdirSync(join(ROOT, FOLDER)).sort(), MEND).toEqual(PAGES.map(({ file }) => file).sort());
});

test.each(PAGES)("$file says what the code says", (page) => {
  expect(read(`${FOLDER}/${page.file}`), `${FOLDER}/${page.file} is stale. ${MEND}`).toBe(render(page));
});
