import { readFileSync } from "node:fs";
import { HERMES, SUBAGENT } from "../test/support/profile-files";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { expect, test } from "./support/test";

test.use({ config: "# Mine.\nprofiles:\n  fixer: { command: make }\n" });

test("a chosen file is previewed, and its commands and clashes wait for a tick", async ({ board, muster, page }) => {
  const config = async () => readFileSync((await muster.api.getConfig({})).path, "utf8");
  await board.visit("/profiles");
  await page.getByRole("button", { name: "Import" }).click();
  const file = { name: "config.yaml", mimeType: "text/yaml", buffer: Buffer.from(`\ufeff${HERMES}`, "utf16le") };
  await page.locator("input[type=file]").setInputFiles(file);
  const change = page.getByRole("region", { name: "The change to the config" });
  await expect(change).toContainText("explorer:");
  await expect(change).not.toContainText("pilot");
  await expect(page.getByText("pilot --acp")).toBeVisible();
  await expectNoViolationInEitherTheme(page);

  await page.getByLabel("Allow these commands").check();
  await expect(change).toContainText("acp: [pilot, --acp]");
  await page.getByLabel("Replace what the config has: profiles.fixer").check();
  await expect(change).toContainText("- fixer: { command: make }");
  await expect(page.getByRole("dialog")).not.toContainText("SECRET");
  expect(await config()).not.toContain("explorer");
  await page.getByRole("button", { name: "Write to the config" }).click();
  await expect(page.getByRole("button", { name: "Test pilot" })).toBeVisible();
  expect(await config()).toMatch(/^# Mine.\n.*explorer/s);
});

test("a file reaches the importer of its kind, wherever it is dropped", async ({ board, muster, page }) => {
  const { id } = await muster.api.createSwarm({ plan: { title: "Kept", cards: [{ title: "A" }] }, draft: true });
  const archive = await (await muster.api.exportSwarm({ id })).text();
  await board.visit("/profiles");
  const dialog = page.getByRole("dialog");
  async function drop(text: string) {
    const dataTransfer = await page.evaluateHandle((content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], "file"));
      return transfer;
    }, text);
    await page.dispatchEvent("body", "drop", { dataTransfer });
  }
  await page.getByRole("button", { name: "Import" }).click();
  await expect(dialog).toHaveAccessibleName("Import profiles");
  await drop("- [ ] Dig");
  await expect(dialog.getByRole("status")).toContainText("Read as a Markdown checklist");
  await drop(archive);
  await expect(dialog.getByRole("list", { name: "Swarms in the archive" })).toContainText("Kept");
  await drop("- [ ] Dig\n- [ ] Sow");
  await expect(dialog.getByRole("status")).toContainText("2 cards");
  await dialog.getByRole("tab", { name: "Blank" }).click();
  await dialog.getByRole("textbox", { name: "Title" }).fill("Typed");
  await drop(SUBAGENT);
  await page.getByRole("dialog", { name: "Import profiles" }).getByRole("button", { name: "Close" }).click();
  await expect(dialog.getByRole("textbox", { name: "Title" })).toHaveValue("Typed");
  await dialog.getByRole("button", { name: "Close" }).click();
  await expect(dialog).toBeHidden();
  await drop(SUBAGENT);
  await page.getByRole("button", { name: "Write to the config" }).click();
  await expect(page.getByRole("button", { name: "Test reviewer" })).toBeVisible();
});
