import { expectNoViolation } from "./support/axe";
import { until } from "./support/muster";
import { expect, test } from "./support/test";

const plan = {
  goal: "Show every kind of card.",
  phases: [
    {
      name: "Work",
      cards: [
        { key: "good", title: "Good", profile: "greeter" },
        { title: "Bad", run: "echo broken >&2; exit 1", after: "good" },
        { title: "Busy", run: `echo working; ${until("never")}` },
      ],
    },
    { name: "Later", mode: "sequential", approve: true, cards: [{ title: "Last", run: "true" }] },
  ],
};

test.use({ config: "profiles: { greeter: { command: echo hello, description: Says hello. } }" });

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ board, page }) => {
    await page.emulateMedia({ colorScheme });
    await board.open(plan);
    await expect(page.locator("html")).toHaveClass(new RegExp(colorScheme));
    await expect(board.card("Bad", "Needs you")).toBeVisible();
    await expectNoViolation(page);

    await board.card("Bad").click();
    await expect(board.panel.getByRole("log")).toBeVisible();
    await expectNoViolation(page);

    await page.getByRole("link", { name: /^Needs you/ }).click();
    await expect(page.getByRole("list", { name: "Needs" })).toBeVisible();
    await expectNoViolation(page);

    await page.getByRole("link", { name: "Profiles" }).click();
    await expect(page.getByText("Says hello.")).toBeVisible();
    await expectNoViolation(page);

    for (const key of ["c", "ControlOrMeta+k"]) {
      await page.keyboard.press(key);
      await expect(page.getByRole("dialog")).toBeVisible();
      await expectNoViolation(page);
      await page.keyboard.press("Escape");
    }
  });
}
