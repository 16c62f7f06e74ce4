import { expectNoViolationInEitherTheme } from "./support/axe";
import { expect, test } from "./support/test";

test.use({ config: "profiles: { echo: { command: 'echo $MUSTER_CARD >> order' } }" });

async function openPlan({ board, muster }, plan) {
  const swarm = await muster.api.createSwarm({ plan, cwd: muster.dir, draft: true });
  await board.visit(`/swarm?id=${swarm.id}&view=plan`);
  return swarm;
}

const column = (page, name) => page.getByRole("region", { name, exact: true });
const cardsIn = (page, name) => column(page, name).getByRole("listitem");

test("a planner shapes a swarm from nothing by typing, pasting and dragging, and starts it", async ({
  board,
  muster,
  page,
}) => {
  await board.visit("/");
  await page.getByRole("button", { name: "New swarm" }).click();
  await page.getByRole("tab", { name: "Blank" }).click();
  await page.getByLabel("Title").fill("Launch");
  await page.getByRole("button", { name: "Start planning" }).click();
  await page.getByRole("button", { name: "Settings of Phase 1" }).click();
  await page.getByLabel("Name").fill("Build");
  await page.getByRole("button", { name: "Save" }).click();
  const adder = page.getByLabel("Add a card to Build");
  await adder.fill("Write the API");
  await adder.press("Enter");
  await adder.evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "- Write the page\r\n\r\n- Announce it\n");
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(cardsIn(page, "Build")).toHaveText([/Write the API/, /Write the page/, /Announce it/]);

  await page.getByRole("button", { name: "Add phase" }).click();
  await page.getByRole("button", { name: "Settings of Phase 2" }).click();
  await page.getByLabel("Name").fill("Ship");
  await page.getByLabel("A person opens it").check();
  await expectNoViolationInEitherTheme(page);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(column(page, "Ship")).toContainText("Needs approval");

  await cardsIn(page, "Build")
    .last()
    .hover({ position: { x: 20, y: 20 } });
  await page.mouse.down();
  await cardsIn(page, "Build")
    .last()
    .hover({ position: { x: 60, y: 30 }, force: true });
  await page.getByLabel("Add a card to Ship").hover({ force: true });
  await expect(column(page, "Ship")).toHaveClass(/border-accent/);
  await page.mouse.up();
  await expect(cardsIn(page, "Ship")).toHaveText([/Announce it/]);

  await column(page, "Build").getByRole("button", { name: "Parallel" }).click();
  await expect(column(page, "Build").getByRole("button", { name: "Sequential" })).toBeVisible();
  await page.getByRole("button", { name: "Move Write the page" }).press("Space");
  await expect(page.getByText("Over Write the page.")).toBeAttached();
  // dnd-kit starts to listen for keys in a timer, and timers fire in order.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await page.keyboard.press("ArrowUp");
  await expect(page.getByText("Over Write the API.")).toBeAttached();
  await page.keyboard.press("Space");
  await expect(cardsIn(page, "Build")).toHaveText([/Write the page/, /Write the API/]);

  await page.getByRole("button", { name: "Start", exact: true }).click();
  await expect(board.status).toHaveText("Needs you");
  const { cards } = await muster.api.getSwarm({ id: new URL(page.url()).searchParams.get("id") });
  expect(cards.map(({ title, status }) => `${title}: ${status}`)).toEqual([
    "Write the page: done",
    "Write the API: done",
    "Announce it: queued",
  ]);
});

test("a card is edited without losing another tab's edit in silence, and its deletion can be undone", async ({
  board,
  muster,
  page,
}) => {
  const { cards } = await openPlan({ board, muster }, { cards: [{ prompt: "Alpha" }, { prompt: "Bravo" }] });
  await cardsIn(page, "Cards").first().getByText("Choose who does it").click();
  await page.getByLabel("Estimate").fill("soon");
  await page.getByRole("button", { name: "Save" }).click();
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
