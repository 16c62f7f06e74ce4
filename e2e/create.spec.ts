import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { expect, test } from "./support/test";

test("a pasted plan shows all its faults by line, and starts on the board on screen", async ({
  board,
  muster,
  page,
}) => {
  await board.visit("/");
  await page.getByTitle("Switch board").click();
  await page.getByRole("menuitem", { name: "New board" }).click();
  await page.getByLabel("Name").fill("garden");
  await page.keyboard.press("Enter");
  await expect(page.getByTitle("Switch board")).toContainText("garden");

  await page.getByRole("button", { name: "Paste a plan" }).click();
  const dialog = page.getByRole("dialog");
  await dialog
    .getByRole("textbox", { name: "Plan" })
    .fill("cards:\n  - { run: ls, after: nobody }\n  - { title: Dig, profile: nothing }");
  await dialog.getByRole("button", { name: "Start" }).click();
  await expect(dialog.getByRole("listitem")).toHaveText([/Line 2.*nobody/, /Line 3.*nothing/]);
  await expect(dialog.locator(".cm-lintRange-error").first()).toHaveText("- { run: ls, after: nobody }");

  await dialog.getByRole("textbox", { name: "Plan" }).clear();
  await dialog.getByRole("button", { name: "Use this example" }).click();
  const [where, said] = [
    dialog.getByRole("combobox", { name: "Works in" }),
    dialog.getByRole("region", { name: "Where" }),
  ];
  await expect(dialog.getByRole("region", { name: "Forecast" })).toContainText("3 cards");
  await dialog.getByRole("button", { name: "Start" }).click();
  await expect(where).toBeFocused();
  await where.selectOption("An empty scratch directory");
  await expect(said).toContainText("with none of your files");
  await where.selectOption(muster.dir);
  await expect(said).toHaveText(
    `Cards work in ${muster.dir} itself, and can change its files. It is not a git repository.`,
  );
  await dialog.getByRole("button", { name: "Start" }).click();
  await expect(board.status).toHaveText("Needs you");
  await expect(page.getByTitle("Switch board")).toContainText("garden");
  const [{ id }] = (await muster.api.listSwarms({})).swarms;
  expect((await muster.api.getSwarm({ id })).dir).toBe(muster.dir);
});

test("C adds a card to the open swarm, or a loose one, and updates lose no typing", async ({ board, muster, page }) => {
  await board.open({ cards: [{ title: "Hold", run: until("go") }] });
  await page.keyboard.press("c");
  await page.keyboard.type("Say ");
  muster.release("go");
  await expect(page.locator("main > header")).toContainText("Done");
  await page.keyboard.type("hello");
  await page.getByRole("textbox", { name: "Command" }).fill("echo added");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(board.card("Say hello", "Done")).toContainText("added");

  await page.getByRole("link", { name: "Loose cards" }).click();
  await expect(page.getByText("No loose cards")).toBeVisible();
  await page.keyboard.press("c");
  await page.keyboard.type("One-off");
  await page.getByRole("textbox", { name: "Command" }).fill("echo loose in $PWD");
  await page.getByRole("combobox", { name: "Works in" }).selectOption(muster.dir);
  await page.getByRole("button", { name: "Save as draft" }).click();
  await board.card("One-off", "Draft").click();
  await board.panel.getByRole("button", { name: "Queue" }).click();
  await expect(board.section("Handoff")).toContainText(`loose in ${muster.dir}`);
});

test("a typed plan outlasts Escape and a reload, and its draft says where it will work", async ({
  board,
  muster,
  page,
}) => {
  await board.visit("/");
  await expect(page.getByRole("link", { name: "Set up an agent" })).toBeVisible();
  const [plan, editor] = [`{ dir: ${muster.dir}, cards: [{ run: ls }] }`, page.getByRole("textbox", { name: "Plan" })];
  const open = () => page.getByRole("button", { name: "New swarm" }).click();
  await open();
  await page.getByRole("tab", { name: "Paste a plan" }).click();
  await editor.click();
  await page.keyboard.type("worksp");
  await expect(page.getByRole("option", { name: /^workspace/ })).toContainText("Where each card works.");
  await page.getByRole("option", { name: /^workspace/ }).click();
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["dir", "scratch", "worktree"]);
  await expectNoViolationInEitherTheme(page);
  // The first closes only the list, and then Tab is the page's again.
  await page.keyboard.press("Escape");
  await expect(editor).toHaveText("workspace: ");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("combobox", { name: "Works in" })).toBeFocused();
  await editor.fill(plan);
  await page.keyboard.press("Escape");
  await page.reload();
  await open();
  await expect(editor).toHaveText(plan);
  await page.getByRole("button", { name: "Save as draft" }).click();
  await expect(page.getByRole("main")).toContainText(`It will work on ${muster.dir}`);
  await open();
  await page.getByRole("tab", { name: "Paste a plan" }).click();
  await expect(page.getByRole("button", { name: "Use this example" })).toBeVisible();
});
