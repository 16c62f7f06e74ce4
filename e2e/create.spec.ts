import { until } from "./support/muster";
import { expect, test } from "./support/test";

test("a pasted plan shows all its faults by line, and starts on the board on screen", async ({ board, page }) => {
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

  await dialog.getByRole("textbox", { name: "Plan" }).clear();
  await dialog.getByRole("button", { name: "Use this example" }).click();
  await dialog.getByRole("button", { name: "Start" }).click();
  await expect(board.status).toHaveText("Needs you");
  await expect(page.getByTitle("Switch board")).toContainText("garden");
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
  await page.getByRole("textbox", { name: "Command" }).fill("echo loose");
  await page.getByRole("button", { name: "Save as draft" }).click();
  await board.card("One-off", "Draft").click();
  await board.panel.getByRole("button", { name: "Queue" }).click();
  await expect(board.section("Handoff")).toContainText("loose");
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
  await editor.fill(plan);
  await page.keyboard.press("Escape");
  await page.reload();
  await open();
  await expect(editor).toHaveValue(plan);
  await page.getByRole("button", { name: "Save as draft" }).click();
  await expect(page.getByRole("main")).toContainText(`It will work on ${muster.dir}`);
  await open();
  await expect(editor).toHaveValue("");
});
