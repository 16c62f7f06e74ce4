import { FLEET_PROTOCOL } from "../lib/contract/fleet";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { expect, test } from "./support/test";

test("an owner sets Temporal up, and sees a machine come, drain and go", async ({ board, muster, page }) => {
  await board.visit("/settings/machines");
  await page.getByRole("button", { name: "Set up Temporal" }).click();
  await page.getByLabel("Address").fill("http://127.0.0.1:7233");
  await page.getByRole("button", { name: "Save Temporal" }).click();
  await expect(page.getByRole("dialog")).toContainText("must be HOST:PORT");
  await page.getByLabel("Address").fill("127.0.0.1:7233");
  await page.getByRole("button", { name: "Save Temporal" }).click();
  await expect(page.getByText("muster worker --temporal 127.0.0.1:7233 --queue NAME")).toBeVisible();

  const machine = { protocol: FLEET_PROTOCOL, machine: "m1", name: "build-1", queue: "builds", capacity: 4 };
  await muster.api.checkIn({ ...machine, state: "serving" });
  const list = page.getByRole("list", { name: "Machines" });
  await expect(list).toContainText("build-1builds0 of 4 runs");
  await expect(page.getByRole("region", { name: "Load" })).toContainText("Queue builds0 of 4");
  await muster.api.checkIn({ ...machine, state: "draining" });
  await expect(list).toContainText("Draining");
  await expectNoViolationInEitherTheme(page);
  await muster.api.checkIn({ ...machine, state: "gone" });
  await expect(page.getByText("No other machines")).toBeVisible();
});
