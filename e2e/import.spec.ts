import { expect, test } from "./support/test";

const TASKS = JSON.stringify({
  master: { tasks: [{ id: 1, title: "<b>Plan</b>", status: "done", dependencies: [9] }] },
  garden: {
    tasks: [
      { id: 1, title: "Dig", status: "done" },
      { id: 2, title: "Sow", dependencies: [1] },
    ],
  },
});

test("a dropped file is previewed, saved as a draft of the chosen tag, and updated by the next", async ({
  board,
  page,
}) => {
  await board.visit("/");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "tasks.json"));
    return transfer;
  }, TASKS);
  await page.dispatchEvent("main", "dragover", { dataTransfer });
  await expect(page.getByText("Drop it to preview it")).toBeVisible();
  await page.dispatchEvent("main", "drop", { dataTransfer });

  const dialog = page.getByRole("dialog");
  await expect(dialog.getByText("<b>Plan</b>")).toBeVisible();
  await expect(dialog.getByRole("list", { name: "Warnings" })).toContainText("1 depends on 9");
  await dialog.getByLabel("Tag").selectOption("garden");
  await expect(dialog.getByRole("status")).toContainText("2 cards, 1 done");
  await dialog.getByRole("combobox", { name: "Works in" }).selectOption("scratch");
  await dialog.getByRole("button", { name: "Save as draft" }).click();
  await expect(board.status).toHaveText("Draft");
  const address = page.url();

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("option", { name: "Import a file" }).click();
  const choose = (text: string) =>
    dialog
      .locator("[type=file]")
      .setInputFiles({ name: "tasks.json", mimeType: "text/plain", buffer: Buffer.from(text) });
  await choose("Dear diary");
  await expect(dialog.getByRole("alert")).toContainText("in no format that Muster imports");
  await choose(TASKS.replace("Sow", "Plant"));
  await dialog.getByLabel("Tag").selectOption("garden");
  await expect(dialog.getByRole("list", { name: "Changes" })).toContainText("2 (title)");
  await dialog.getByRole("button", { name: "Update the draft" }).click();
  await expect(page.getByRole("main").getByText("Plant")).toBeVisible();
  await expect(dialog).toHaveCount(0);
  expect(page.url()).toBe(address);

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("option", { name: "Import a file" }).click();
  await choose(JSON.stringify({ garden: { tasks: [{ id: 1, title: "Dig", status: "done" }] } }));
  await expect(dialog.getByRole("list", { name: "Changes" })).toContainText("goes to the trash");
  await dialog.getByRole("button", { name: "Update the draft" }).click();
  await expect(page.getByRole("main").getByText("Plant")).toHaveCount(0);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("main").getByText("Plant")).toBeVisible();
});

test("a table whose header nobody knows asks which column is which", async ({ board, page }) => {
  await board.visit("/");
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("option", { name: "Import a file" }).click();
  const dialog = page.getByRole("dialog");
  const buffer = Buffer.from(
    "Tyyppi;Avain;Otsikko;Tila\nTask;K-1;Maalaa sein\xe4 \x80;Done\nTask;K-2;Hio;Open\n",
    "latin1",
  );
  await dialog.locator("[type=file]").setInputFiles({ name: "tasks.csv", mimeType: "text/csv", buffer });
  await expect(dialog.getByText("Which column holds the titles?")).toBeVisible();
  await expect(dialog.getByRole("button", { name: "Save as draft" })).toBeDisabled();
  await dialog.getByLabel("Avain").selectOption("Title");
  await dialog.getByLabel("Otsikko").selectOption("Title");
  await dialog.getByLabel("Tila").selectOption("Status");
  await expect(dialog.getByRole("status")).toContainText("2 cards, 1 done");
  await dialog.getByRole("combobox", { name: "Works in" }).selectOption("scratch");
  await dialog.getByRole("button", { name: "Save as draft" }).click();
  await expect(page.getByRole("main").getByText("Maalaa seinä €")).toBeVisible();
});
