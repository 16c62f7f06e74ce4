import { join } from "node:path";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { expect, test } from "./support/test";

const steps = ["npm test", "git push \u202e--force", "npm publish"];
const acp = [process.execPath, join(import.meta.dirname, "support/asking-agent.js"), ...steps];

test.use({
  config: JSON.stringify({
    profiles: { coder: { acp, permissions: "edits" }, absent: { acp: ["./no-such-program"] } },
  }),
});

test("permissions are given and refused on the card, on Needs you and in the panel", async ({ board, page }) => {
  await board.open({
    cards: [
      { title: "Release", prompt: "Release it.", profile: "coder" },
      { title: "Misfit", prompt: "Try.", profile: "absent" },
    ],
  });
  await expect(board.card("Release", "Needs you")).toContainText("Run: npm test");
  await page.getByRole("button", { name: "Allow", exact: true }).click();
  await expect(board.card("Release", "Needs you")).toContainText("Run: git push");
  await board.drag("Release", board.heading("Done"), "Allow or deny its request first.");

  await board.visit("/needs");
  const needs = page.getByRole("list", { name: "Needs" }).getByRole("listitem");
  await expect(needs.filter({ hasText: "no-such-program" }).getByRole("button", { name: "Retry" })).toBeVisible();
  const request = needs.filter({ hasText: "Release" }).filter({ hasText: "Permission" });
  await expect(request).toContainText("Run: git push \\u{202e}--force");
  await request.getByRole("button", { name: "Deny" }).click();
  await expect(request).toContainText("Run: npm publish");

  await request.getByRole("button", { name: "Details" }).click();
  const plan = board.panel.getByRole("list", { name: "Plan" });
  await expect(plan.getByRole("img", { name: "Done" })).toHaveCount(1);
  await expectNoViolationInEitherTheme(page);
  await board.section("Permission").getByRole("button", { name: "Allow" }).click();
  await expect(plan.getByRole("img", { name: "Done" })).toHaveCount(2);
  await expect(board.panel.getByRole("log").getByRole("img", { name: "Failed" })).toHaveCount(1);
});
