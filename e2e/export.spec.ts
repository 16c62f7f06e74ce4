import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { Muster } from "./support/muster";
import { expect, test } from "./support/test";

const plan = { title: "Say hello", cards: [{ key: "greet", title: "Grüße", run: "echo hello" }] };

async function download(page: Page, format: string) {
  await page.getByRole("radio", { name: new RegExp(`^${format}`) }).check();
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  const file = await downloading;
  return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
}

test("a swarm downloads as an archive, a table and a graph, and so does a board", async ({ board, page }) => {
  await board.open(plan);
  await expect(board.status).toHaveText("Done");
  await board.chooseAction("Export");
  await expect(page.getByRole("dialog")).toContainText("It holds 1 card, 1 run and 2 files.");
  expect(await download(page, "Archive")).toEqual(["say-hello.json", expect.stringContaining("muster-archive")]);
  expect(await download(page, "Table")).toEqual(["say-hello.csv", expect.stringMatching(/^\ufeffswarm,.*Grüße/s)]);
  expect(await download(page, "Graph")).toEqual(["say-hello.mmd", expect.stringContaining("Grüße<br>done")]);

  await board.visit("/settings/boards");
  await page.getByRole("button", { name: "Export default" }).click();
  expect(await download(page, "Archive")).toEqual(["default.json", expect.stringContaining("Say hello")]);
});

test("an archive is imported once its commands are allowed", async ({ board, muster, page }) => {
  const other = new Muster();
  let buffer: Buffer;
  try {
    await other.start();
    await other.api.createBoard({ name: "ops" });
    await other.api.createSwarm({ plan, board: "ops", wait: 60 });
    buffer = Buffer.from(other.command("export", "--board", "ops"));
  } finally {
    await other.remove();
  }

  await board.visit("/settings/boards");
  await page.getByRole("button", { name: "Import an archive" }).click();
  const dialog = page.getByRole("dialog");
  const choose = (name: string, buffer: Buffer) =>
    dialog.locator("[type=file]").setInputFiles({ name, mimeType: "application/json", buffer });
  await choose("cut.json", buffer.subarray(0, 200));
  await expect(dialog.getByRole("alert")).toContainText("damaged or cut short");
  await choose("ops.json", buffer);
  await expect(dialog.getByRole("list", { name: "Commands" })).toContainText("echo hello");
  await expect(dialog.getByRole("button", { name: "Import" })).toBeDisabled();
  await dialog.getByRole("checkbox", { name: "Allow these commands" }).check();
  await expectNoViolationInEitherTheme(page);
  await dialog.getByRole("button", { name: "Import" }).click();

  await expect(page.getByRole("list", { name: "Boards" })).toContainText("ops");
  expect((await muster.api.listSwarms({ board: "ops" })).swarms).toMatchObject([{ status: "done" }]);
});
