import { expectNoViolationInEitherTheme } from "./support/axe";
import { test } from "./support/project";
import { expect } from "./support/test";

const notes = Array.from({ length: 60 }, (_, at) => `note ${at + 2}\n`).join("");
const drawing = (script: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>${script}</script></svg>\n`;

test("a diff is coloured, expands, and keeps its layout and its comments", async ({ board, page, project }) => {
  project.commit({ "a.ts": `/*\n${notes}return the old one\n*/\nexport {};\n`, "b.svg": drawing("top.ran = 1") });
  const run = `sed 's/the old/the new/' a.ts > next && mv next a.ts
    sed 's/ran = 1/ran = 2/' b.svg > next && mv next b.svg
    echo pinned > yarn.lock`;
  await board.open({ dir: project.dir, workspace: "worktree", cards: [{ title: "Edit", run, review: true }] });
  const open = () => page.getByRole("button", { name: "Review…" }).click();
  const diff = page.getByRole("region", { name: "Diff" });
  const press = (name: string | RegExp) => diff.getByRole("button", { name }).press("Enter");
  await open();

  // Only the whole file tells that this hunk begins inside a comment.
  await expect(diff.locator("ins [data-hue=comment]")).toHaveText("new");
  for (const name of ["Before: b.svg", "After: b.svg"]) {
    await expect(diff.getByRole("img", { name })).toHaveJSProperty("naturalWidth", 9);
    await expect(diff.getByRole("img", { name })).toHaveAttribute("src", /^data:/);
  }
  expect(await page.evaluate(() => "ran" in window)).toBe(false);
  await expect(diff.getByRole("button", { name: /yarn\.lock.*Generated/, expanded: false })).toBeVisible();

  await page.getByRole("button", { name: "Side by side" }).click();
  await expect(diff.locator("[data-side=before] del").first()).toHaveText("old");
  await press("Expand up from line 59 of a.ts");
  await press("Comment on a.ts, line 45");
  await page.keyboard.type("Is this still true?");
  await expectNoViolationInEitherTheme(page);

  await page.reload();
  await open();
  await expect(diff.getByLabel("Your comment on a.ts, line 45")).toHaveValue("Is this still true?");
  await expect(diff.getByText("note 45", { exact: true })).toHaveCount(2);
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(diff.getByText("note 45", { exact: true })).toHaveCount(1);
  await press(/^Show 42 unchanged lines/);
  await expect(diff.getByText("note 2", { exact: true })).toBeVisible();
  await expect(diff).toBeFocused();
});

test("a symbolic link is shown as a link, with where it leads", async ({ board, page, project }) => {
  const run = "ln -s src/cart.ts logo.svg; ln -sf src/cart.ts README.md";
  await board.open({ dir: project.dir, workspace: "worktree", cards: [{ title: "Link", run, review: true }] });
  await page.getByRole("button", { name: "Review…" }).click();
  const diff = page.getByRole("region", { name: "Diff" });
  await expect(diff.getByRole("button", { name: /logo\.svg\s*link$/ })).toBeVisible();
  await expect(diff.getByText("A symbolic link to src/cart.ts", { exact: true })).toBeVisible();
  await expect(diff.getByText("Now a symbolic link to src/cart.ts")).toBeVisible();
  await expect(diff.getByText("# Shop")).toBeVisible();
  await expect(diff.getByText("No newline at end of file")).toBeHidden();
  await expect(diff.getByRole("img", { name: "After: logo.svg" })).toBeHidden();
});
