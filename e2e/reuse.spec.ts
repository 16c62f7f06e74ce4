import { expect, test } from "./support/test";

const plan = { title: "Ship", cards: ["build", "deploy"].map((key) => ({ key, run: "true" })) };

test("reusing a swarm tells what stays behind, and asks before it replaces a template", async ({
  board,
  muster,
  page,
}) => {
  const { id, cards } = await board.open(plan, { draft: true });
  await muster.api.saveTemplate({ name: "ship", swarm: id, description: "The first" });
  await muster.api.cancelCard({ id: cards[1].id });
  await muster.api.commentCard({ id: cards[0].id, text: "Mind the gap." });
  const dialog = page.getByRole("dialog");
  const saved = async () => (await muster.api.listTemplates({})).templates.at(-1)?.description;

  await board.chooseAction("Save as a template");
  await expect(dialog).toContainText(/Left out, as cancelled: deploy.*1 comment on build/);
  await dialog.getByLabel("Name").fill("ship");
  await dialog.getByRole("button", { name: "Replace the template" }).click();
  await expect(dialog.getByRole("checkbox", { name: /^Replace/ })).toBeFocused();
  await page.keyboard.press("Space");
  await dialog.getByRole("button", { name: "Replace the template" }).click();
  await expect.poll(saved).toBe("Ship");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(saved).toBe("The first");

  await board.chooseAction("Run again");
  await dialog.getByLabel("Include every card").check();
  await expect(dialog).not.toContainText("Left out");
  await dialog.getByRole("button", { name: "Start" }).click();
  await expect(page).not.toHaveURL(new RegExp(id));
  await expect(board.status).toHaveText("Done");
});

test("a plan and an archive from one board can be put on another", async ({ board, muster, page }) => {
  const { id } = await muster.api.createSwarm({ plan, draft: true });
  await muster.api.createBoard({ name: "second" });
  const exported = async (format: "plan" | "json") => (await muster.api.exportSwarm({ id, format })).text();
  const onSecond = async () => (await muster.api.listSwarms({ board: "second" })).swarms.length;
  const dialog = page.getByRole("dialog");

  await board.visit("/?board=second");
  await page.getByRole("button", { name: "Paste a plan" }).click();
  await dialog.getByRole("textbox", { name: "Plan" }).fill(await exported("plan"));
  await expect(dialog).toContainText("This plan goes on the board “default”");
  await dialog.getByRole("button", { name: /^Put it on “second”/ }).click();
  await expect(dialog).not.toContainText("This plan goes on");
  await dialog.getByRole("button", { name: "Start" }).click();
  await expect.poll(onSecond).toBe(1);

  await board.visit("/settings/boards");
  await page.getByRole("button", { name: "Import an archive" }).click();
  const buffer = Buffer.from(await exported("json"));
  await dialog.locator("[type=file]").setInputFiles({ name: "ship.json", mimeType: "application/json", buffer });
  await dialog.getByLabel("Board").selectOption("second");
  await expect(dialog).toContainText("Already here, on “default”");
  await dialog.getByRole("checkbox", { name: /^Import a copy/ }).check();
  await dialog.getByRole("checkbox", { name: "Allow these commands" }).check();
  await dialog.getByRole("button", { name: "Import" }).click();
  await expect.poll(onSecond).toBe(2);
});
