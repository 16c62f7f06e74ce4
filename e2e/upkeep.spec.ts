import { readFileSync } from "node:fs";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { expect, test } from "./support/test";

const cards = [
  { key: "build", title: "Build", run: "false" },
  { key: "ship", title: "Ship", run: "true", after: ["build"] },
];

test("a swarm is shelved, read and brought back; a backup is made; and retention is set and applied", async ({
  board,
  muster,
  page,
}) => {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await board.open({ title: "Old release", cards });
  await expect(board.status).toHaveText("Failed");
  const inSidebar = page.getByRole("navigation", { name: "Muster" }).getByRole("link", { name: /Old release/ });
  await board.chooseAction("Shelve");
  await expect(inSidebar).toHaveCount(0);

  await page.getByRole("link", { name: "Shelf" }).click();
  await expect(page.getByRole("list", { name: "Shelved swarms" })).toContainText("Old release");
  await expectNoViolationInEitherTheme(page);
  await page.getByRole("link", { name: "Open" }).click();
  await expect(page.getByText("This swarm is shelved")).toBeVisible();
  await board.card("Build").click();
  await expect(board.panel).toContainText("exited with code 1");
  await expect(page.getByRole("button", { name: /^Retry/ })).toHaveCount(0);
  await button("Bring back").click();
  await expect(inSidebar).toBeVisible();
  await expect(board.panel.getByRole("button", { name: "Retry" })).toBeVisible();

  await board.visit("/settings/upkeep");
  await button("Back up now").click();
  const downloading = page.waitForEvent("download");
  await button("Download").click();
  expect(readFileSync(await (await downloading).path(), "latin1")).toMatch(/^SQLite format 3/);

  muster.sql("UPDATE swarms SET settled_at = 1");
  muster.sql("UPDATE returns SET at = 1");
  await button("Change retention").click();
  await page.getByLabel("Shelve after").fill("30");
  await button("Save retention").click();
  await expect(page.getByRole("dialog")).toContainText("a day or longer");
  await page.getByLabel("Shelve after").fill("30d");
  await button("Save retention").click();
  await button("Prune now…").click();
  await expect(page.getByRole("dialog")).toContainText("Would shelve 1 swarm");
  await button("Prune").click();
  await expect(inSidebar).toHaveCount(0);
  await expectNoViolationInEitherTheme(page);

  await button("Delete").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("No backups here")).toBeVisible();

  for (const title of ["One", "Two"]) await muster.api.createCard({ card: { title, run: "true" }, wait: 30 });
  await board.visit("/cards");
  await board.card("One").click();
  await board.panel.getByRole("button", { name: "Shelve" }).click();
  await expect(board.card("One")).toHaveCount(0);
  await board.panel.getByRole("button", { name: "Bring back" }).click();
  await button("Shelve 2 done").click();
  await expect(page.getByText("No loose cards")).toBeVisible();
});
