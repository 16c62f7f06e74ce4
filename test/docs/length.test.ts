import { expect, test } from "vitest";
import { PAGES, read } from "./pages";

const MOST_WORDS = 20_000;

test("the written manual is short enough to be read", () => {
  const written = PAGES.filter((page) => page !== "CHANGELOG.md" && !page.startsWith("docs/reference/"));
  const words = written.flatMap((page) => read(page).match(/\S+/g));
  expect(words.length, "Cut something, or move corner cases to the reference").toBeLessThanOrEqual(MOST_WORDS);
});
