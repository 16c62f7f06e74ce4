import { until } from "./support/muster";
import { expect, test } from "./support/test";

test("a swarm is paused, resumed and cancelled from its header", async ({ board, muster, page }) => {
  const cards = [
    { title: "First", run: until("first") },
    { title: "Second", run: until("never") },
  ];
  await board.open({ phases: [{ mode: "sequential", cards }] });
  await expect(page.locator("main > header")).toContainText("1 of 8 workers");

  await page.getByRole("button", { name: "Pause", exact: true }).click();
  await expect(board.card("Second")).toContainText("paused");
  muster.release("first");
  await expect(board.card("First", "Done")).toBeVisible();
  await page.getByRole("button", { name: "Resume", exact: true }).click();
  await expect(board.card("Second", "Running")).toBeVisible();

  await board.chooseAction("Cancel swarm");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel swarm" }).click();
  await expect(board.status).toHaveText("Cancelled");
  await expect(board.card("Second", "Done")).toBeVisible();
});

test("the phase strip filters the board and opens a gate", async ({ board, page }) => {
  await board.open({
    phases: [
      { name: "Look", cards: [{ title: "Survey", run: "true" }] },
      { name: "Leap", approve: true, cards: [{ title: "Jump", run: "true" }] },
    ],
  });
  await expect(board.status).toHaveText("Needs you");

  const strip = page.getByRole("list", { name: "Phases" });
  await strip.getByRole("button", { name: "Leap" }).click();
  await page.reload();
  await expect(board.card("Jump", "Queued")).toBeVisible();
  await expect(board.card("Survey")).toBeHidden();

  await strip.getByRole("button", { name: "Approve" }).click();
  await expect(board.status).toHaveText("Done");
});

test("1,300 cards draw only those in sight, and search, lanes and keys reach the rest", async ({ board, page }) => {
  const cards = Array.from({ length: 1300 }, (_, index) => ({ title: `Task ${index + 1}`, run: "true" }));
  await board.open({ phases: [{ name: "Crowd", cards }] }, { draft: true });
  await expect(board.card("Task 1")).toBeVisible();
  expect(await page.getByRole("listitem").count()).toBeLessThan(40);

  for (let step = 1; step <= 15; step++) await page.keyboard.press("j");
  await page.keyboard.press("k");
  await expect(board.card("Task 14")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(board.panel.getByRole("heading", { name: "Task 14" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(board.card("Task 14")).toBeFocused();

  await page.keyboard.press("/");
  await page.keyboard.type("task 1299");
  await expect(board.card("Task 1299")).toBeVisible();
  await page.getByRole("button", { name: "Lanes" }).click();
  await page.getByRole("menuitemradio", { name: "Lanes by phase" }).click();
  await expect(page.getByRole("heading", { name: "Crowd 1 card" })).toBeVisible();

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox").fill("task 777");
  await page.getByRole("option", { name: "Task 777" }).click();
  await expect(board.panel.getByRole("heading", { name: "Task 777" })).toBeVisible();
});

test("a lane that has ended folds, until it is opened or searched", async ({ board, page }) => {
  const { id } = await board.open({
    phases: [
      { name: "Past", cards: [{ title: "Alpha", run: "true" }] },
      { name: "Present", cards: [{ title: "Bravo", run: until("never") }] },
    ],
  });
  await board.visit(`/swarm?id=${id}&lanes=phase`);
  const past = page.getByRole("button", { name: "Past 1 card" });
  await expect(past).toHaveAttribute("aria-expanded", "false");
  await expect(page.locator("[data-card]")).toHaveText([/Bravo/]);
  await page.getByLabel("Search cards").fill("Alpha");
  await expect(page.locator("[data-card]")).toHaveText([/Alpha/]);
  await page.keyboard.press("Escape");
  await past.click();
  await expect(page.locator("[data-card]")).toHaveText([/Alpha/, /Bravo/]);
});

test.describe(() => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("on a phone, the column that deserves a look is whole on the screen", async ({ board, page }) => {
    await board.open({
      cards: [
        { title: "Fine", run: "true" },
        { title: "Broken", run: "false" },
      ],
    });
    await expect(board.status).toHaveText("Failed");
    await page.reload();
    await expect(board.card("Broken")).toBeInViewport({ ratio: 1 });
  });

  test("on a phone, what is above the board scrolls away and leaves it the screen", async ({ board, page }) => {
    const cards = Array.from({ length: 20 }, (_, index) => ({ title: `Task ${index + 1}`, run: "true" }));
    await board.open({ goal: "Fill the screen.", cards }, { draft: true });
    const forecast = page.getByRole("region", { name: "Forecast" });
    await forecast.hover();
    await page.mouse.wheel(0, 1000);
    await expect(forecast).not.toBeInViewport();
    await expect(board.card("Task 6")).toBeInViewport();
    await expect(page.getByRole("navigation", { name: "Views" })).toBeInViewport();
  });

  test("by touch, Select makes a tap choose a card instead of opening it", async ({ board, muster, page }) => {
    await board.open({ cards: ["Alpha", "Bravo", "Charlie"].map((title) => ({ title, run: "test -e mended" })) });
    const selection = page.getByRole("region", { name: "Selection" });
    await expect(board.cards("Needs you")).toHaveCount(3);
    await page.getByRole("button", { name: "Select", exact: true }).tap();
    for (const title of ["Alpha", "Bravo", "Charlie", "Bravo"]) await board.card(title).tap();
    await expect(selection).toContainText("2 cards selected");
    await expect(selection).toBeInViewport({ ratio: 1 });
    await expect(board.panel).toBeHidden();

    muster.release("mended");
    await selection.getByRole("button", { name: "Retry 2" }).tap();
    await expect(board.cards("Done")).toHaveCount(2);
    await expect(selection).toBeHidden();
    await board.card("Bravo", "Needs you").tap();
    await expect(board.panel).toContainText("Bravo");
  });
});
