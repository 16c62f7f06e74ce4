import { expectNoViolationInEitherTheme } from "./support/axe";
import { expect, test } from "./support/test";
import { cardsIn, column, dragToPhase, holdBack, moveUpByKeyboard } from "./support/views";

test.use({ config: "profiles: { echo: { command: 'echo $MUSTER_CARD >> order' } }" });

async function openPlan({ board, muster }, plan) {
  const swarm = await muster.api.createSwarm({ plan, cwd: muster.dir, draft: true });
  await board.visit(`/swarm?id=${swarm.id}&view=plan`);
  return swarm;
}

test("a card is edited without losing another tab's edit in silence, and its deletion can be undone", async ({
  board,
  muster,
  page,
}) => {
  const { cards } = await openPlan({ board, muster }, { cards: [{ prompt: "Alpha" }, { prompt: "Bravo" }] });
  await cardsIn(page, "Cards").first().getByText("Choose who does it").click();
  await page.getByLabel("Estimate").fill("soon");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("must be a number of seconds");

  await page.getByLabel("Estimate").fill("5m");
  await muster.api.editCard({ id: cards[0].id, check: "true" });
  await expect(page.getByText("Edited elsewhere")).toBeVisible();
  await expectNoViolationInEitherTheme(page);
  await page.getByRole("button", { name: "Save over it" }).click();
  await expect(cardsIn(page, "Cards").first()).toContainText(/echo.*5m/);

  await cardsIn(page, "Cards").first().getByText("Alpha").click();
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(cardsIn(page, "Cards")).toHaveText([/Bravo/]);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(cardsIn(page, "Cards")).toHaveText([/Alpha.*5m/, /Bravo/]);
});

test("a phase's form and the swarm's tell of and keep what another tab changed, and a deleted phase comes back", async ({
  board,
  muster,
  page,
}) => {
  const { id } = await openPlan({ board, muster }, { cards: [{ prompt: "Alpha" }] });
  const { phases } = await muster.api.addPhase({ id, name: "Ship", mode: "sequential" });
  await muster.api.addPhase({ id, name: "Tell" });
  await page.getByRole("button", { name: "Settings of Ship" }).click();
  await page.getByLabel("A person opens it").check();
  await muster.api.editPhase({ id: phases[1].id, workers: 3 });
  await expect(column(page, "Ship")).toContainText("3 workers");
  await expect(page.getByRole("dialog")).toContainText("Someone has edited this phase");
  await expectNoViolationInEitherTheme(page);
  await page.getByRole("button", { name: "Save over it" }).click();
  await expect(column(page, "Ship")).toContainText("Needs approval3 workers");

  await page.getByRole("button", { name: "Edit the swarm" }).click();
  await page.getByRole("dialog").getByLabel("Workers").fill("2");
  // Theirs lands while ours is on its way, so only the server can notice.
  const overtake = (route) => muster.api.editSwarm({ id, goal: "Theirs.", workers: 5 }).then(() => route.continue());
  await page.route("**/edit", overtake, { times: 1 });
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("Someone has edited this swarm");
  expect((await muster.api.getSwarm({ id })).workers.own).toBe(5);
  await page.getByRole("button", { name: "Save over it" }).click();
  await expect.poll(() => muster.api.getSwarm({ id })).toMatchObject({ goal: "Theirs.", workers: { own: 2 } });

  await page.getByRole("button", { name: "Settings of Ship" }).click();
  await page.getByRole("button", { name: "Delete phase" }).click();
  await expect(column(page, "Ship")).toBeHidden();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.locator("[data-phase]")).toHaveText([/Cards/, /Ship.*Sequential.*Needs approval3 workers/, /Tell/]);
});

test("a long phase draws only the cards in sight, and any of them can be moved", async ({ board, muster, page }) => {
  const steps = Array.from({ length: 1000 }, (_, index) => ({ title: `Step ${index + 1}.`, profile: "echo" }));
  const phases = [
    { name: "Long", cards: steps },
    { name: "Short", cards: [{ title: "Stray", profile: "echo" }] },
  ];
  await openPlan({ board, muster }, { phases });
  const long = cardsIn(page, "Long");
  await expect(long.first()).toContainText("Step 1.");
  expect(await long.count()).toBeLessThan(30);

  // The foot of a column is its end, whichever cards are in sight.
  await dragToPhase(page, "Stray", "Long");
  await expect(column(page, "Long")).toContainText("1,001");
  await page.getByLabel("Add a card to Long").fill("Finish");
  await page.keyboard.press("Enter");
  await expect(long.filter({ hasText: "Finish" })).toBeInViewport();
  await expect(long.nth(-2)).toContainText("Stray");

  await moveUpByKeyboard(page, "Stray", "Step 1000.");
  await expect(long.nth(-2)).toContainText("Step 1000.");
  await expect(long.nth(-3)).toContainText("Stray");

  // Held at the edge of its list, a card scrolls it, and is still held when its own place is far out of sight.
  const { x, y } = await column(page, "Long")
    .locator("ol")
    .evaluate((list) => list.parentElement.getBoundingClientRect().toJSON());
  await long.nth(-3).hover();
  await page.mouse.down();
  await page.mouse.move(x + 100, y + 10, { steps: 5 });
  await expect(long.filter({ hasText: "Finish" })).toBeHidden();
  await expect(long.last()).toContainText("Stray");
  await page.mouse.up();
  await expect(long.last()).toContainText("Step");
});

test("a form's changes are saved on the way to the panel, and a glob keeps its commas", async ({
  board,
  muster,
  page,
}) => {
  const owns = ["src/*.{ts,tsx}", "docs"];
  const { cards } = await openPlan({ board, muster }, { cards: [{ title: "Alpha", profile: "echo", owns }] });
  await cardsIn(page, "Cards").getByText("Alpha").click();
  await page.getByLabel("Title").fill("Bravo");
  await page.getByRole("button", { name: "Save and open" }).click();
  await expect(board.panel.getByRole("heading", { name: "Bravo" })).toBeVisible();
  expect((await muster.api.getCard({ id: cards[0].id })).owns).toEqual(owns);
});

test("a loose card that failed is mended in its panel, and retried", async ({ board, muster, page }) => {
  const { id } = await muster.api.createCard({ card: { title: "Greet", run: "ecoh Hello." } });
  await board.visit(`/cards?card=${id}`);
  await expect(board.card("Greet", "Needs you")).toBeAttached();
  await board.panel.getByRole("button", { name: "Edit" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("textbox", { name: "Command", exact: true }).fill("echo Hello.");
  await dialog.getByRole("button", { name: "Save" }).click();
  await board.panel.getByRole("button", { name: "Retry" }).click();
  await expect(board.section("Handoff")).toContainText("Hello.");
  await expect(board.panel.getByRole("button", { name: "Edit" })).toBeHidden();
});

test("a second move does not take back a first that the server has yet to see", async ({ board, muster, page }) => {
  const { id } = await openPlan({ board, muster }, { cards: [{ prompt: "Alpha" }, { prompt: "Bravo" }] });
  await muster.api.addPhase({ id, name: "Ship" });
  const letThrough = await holdBack(page, "**/move");
  await dragToPhase(page, "Alpha", "Ship");
  await dragToPhase(page, "Bravo", "Ship");
  await expect(cardsIn(page, "Ship")).toHaveText([/Alpha/, /Bravo/]);
  letThrough();
  await expect.poll(() => muster.api.getSwarm({ id })).toMatchObject({ cards: [{ phase: "Ship" }, { phase: "Ship" }] });
});

test("a check that every card was given is corrected in one field", async ({ board, page }) => {
  await board.open({ cards: ["One", "Two"].map((title) => ({ title, run: "true", check: "ture" })) });
  await expect(board.status).toHaveText("Failed");
  await board.chooseAction("Setup and checks");
  await page.getByLabel("Own check of 2 cards").fill("true");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: "Retry failed" }).click();
  await expect(board.status).toHaveText("Done");
});
