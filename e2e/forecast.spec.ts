import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { expect, test } from "./support/test";

// Each card of Test needs only one of Build, so the barrier costs eight minutes.
const PLAN = `# Keep this comment.
title: Two chains
phases:
  - name: Build
    cards:
      - { key: api, run: "true", estimate: 10m }
      - { key: web, run: "true", estimate: 2m }
  - name: Test
    cards:
      - { key: test-api, run: "true", estimate: 2m, after: api }
      - { key: test-web, run: "true", estimate: 10m, after: web }
`;

test("a draft shows its forecast, and its advice can be applied", async ({ board, muster, page }) => {
  const { id } = await board.open(PLAN, { draft: true });
  const summary = page.getByRole("region", { name: "Forecast" });
  await expect(summary).toContainText("Finishes in about20m");
  await expectNoViolationInEitherTheme(page);

  await summary.getByRole("button", { name: "Advice: save 8m" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("api → test-web (20m)");
  await expect(dialog).toContainText("4 estimated in the plan");
  await expect(dialog.getByRole("listitem")).toHaveText([/Save 8m.*This assumes/]);
  await expectNoViolationInEitherTheme(page);

  await dialog.getByRole("button", { name: "Apply" }).click();
  await expect(dialog).toContainText("Finishes in about12m");
  expect((await muster.api.getForecast({ id })).seconds).toBe(720);
});

for (const width of [390, 1280]) {
  test(`nothing moves when a draft's forecast arrives, ${width} pixels wide`, async ({ board, page }) => {
    await page.setViewportSize({ width, height: 800 });
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    await page.route(/\/forecast/, (route) => released.then(() => route.continue()));
    await board.open(PLAN, { draft: true });
    const view = page.locator("[data-card]").first();
    await expect(view).toBeAttached();
    const before = await view.boundingBox();
    release();
    await expect(page.getByRole("region", { name: "Forecast" })).toContainText("Finishes in about20m");
    expect(await view.boundingBox()).toEqual(before);
  });
}

test("a running swarm shows its time left, and says when that is a guess", async ({ board, muster, page }) => {
  const cards = [{ run: until("one") }, { run: until("two"), estimate: "2h" }];
  await board.open({ phases: [{ mode: "sequential", cards }] });
  const left = page.locator("main > header").getByTitle("Open the forecast");
  await expect(left).toHaveText(/^2h.* left \(partly a guess\)$/);
  muster.release("one");
  await expect(left).toHaveText(/^about .* left$/);
  await left.click();
  await expect(page.getByRole("dialog")).toContainText("1 estimated in the plan");
  muster.release("two");
  await expect(page.getByRole("dialog")).toContainText("No card is left that can run.");
});

test("a plan is forecast as it is typed, and advice edits its text", async ({ board, page }) => {
  await board.visit("/");
  await page.getByRole("button", { name: "Paste a plan" }).click();
  const dialog = page.getByRole("dialog");
  const text = dialog.getByRole("textbox", { name: "Plan" });
  await expect(text).toBeFocused();
  await text.fill(PLAN.replace("after: web", "after: wob"));
  await expect(dialog.getByRole("listitem")).toHaveText([/Line 11.*wob/]);

  await text.fill(PLAN);
  await expect(dialog).toContainText("Finishes in about20m");
  await expectNoViolationInEitherTheme(page);
  await dialog.getByRole("button", { name: "Apply" }).click();
  await expect(text).toHaveText(/Keep this comment.*barrier: false/s);
  await expect(dialog).toContainText("Finishes in about12m");
});
