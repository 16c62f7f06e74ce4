import { readFileSync } from "node:fs";
import { complete } from "../test/support/model-server";
import { agentCard, test } from "./support/agents";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { expect } from "./support/test";
import { arrows, clickArrow, lanes, link, node, tab } from "./support/views";

const card = (key: string, more = {}) => ({ key, title: `Do ${key}`, run: `echo Result of ${key}.`, ...more });
const CRITICAL = { name: "On the critical path" };

test("each view has a key and an address, and keeps the phase filter and the card panel", async ({ board, page }) => {
  const phases = [
    { name: "First", cards: [card("a"), card("b"), card("c")] },
    { name: "Second", cards: [card("d"), card("e"), card("f")] },
  ];
  await board.open({ phases });
  await expect(board.status).toHaveText("Done");
  await page.keyboard.press("3");
  await expect(page).toHaveURL(/view=graph/);
  await expect(arrows(page)).toHaveCount(3 + 3);
  await expect(page.getByRole("img", { name: "Second waits for all earlier phases" })).toBeVisible();

  await page
    .getByRole("list", { name: "Phases" })
    .getByRole("button", { name: /Second/ })
    .click();
  await expect(page.locator("[data-graph-card]")).toHaveCount(3);
  await node(page, "Do d").click();
  await expect(board.section("Handoff")).toContainText("Result of d.");

  await page.keyboard.press("4");
  await expect(lanes(page)).toHaveCount(3);
  await lanes(page).getByText("Do e").click();
  await expect(board.section("Handoff")).toContainText("Result of e.");

  await tab(page, "Report").click();
  await page.reload();
  await expect(page.getByRole("region", { name: "Done", exact: true }).getByRole("button")).toHaveText([
    /Do d/,
    /Do e/,
    /Do f/,
  ]);
  await page.goBack();
  await expect(tab(page, "Timeline")).toHaveAttribute("aria-current", "page");
});

test("cards are linked by dragging, a cycle is refused with its path, and a removal is undone", async ({
  board,
  page,
}) => {
  await board.open({ cards: [card("a"), card("b")] }, { draft: true });
  await tab(page, "Graph").click();
  await link(page, "Do a", "Do b");
  await expect(arrows(page)).toHaveCount(1);
  await link(page, "Do b", "Do a");
  await expect(page.getByText(/a → b → a would be a cycle/)).toBeVisible();
  await clickArrow(page);
  await page.getByRole("button", { name: "Remove the link" }).click();
  await expect(arrows(page)).toHaveCount(0);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(arrows(page)).toHaveCount(1);
});

test("the graph is live, marks the critical path, and shows the handoff on an arrow", async ({
  board,
  muster,
  page,
}) => {
  const slow = card("slow", { run: `${until("go")}; echo Found three.`, estimate: "1h" });
  await board.open({ cards: [slow, card("next", { after: ["slow"] }), card("aside", { estimate: "1s" })] });
  await tab(page, "Graph").click();
  await expect(node(page, "Do next").getByRole("img", CRITICAL)).toBeVisible();
  await expect(node(page, "Do aside").getByRole("img", { name: "Done" })).toBeVisible();
  await expect(node(page, "Do aside").getByRole("img", CRITICAL)).toBeHidden();

  await clickArrow(page);
  const handoff = page.getByRole("region", { name: "Handoff" });
  await expect(handoff).toContainText("Nothing has been handed off.");
  muster.release("go");
  await expect(handoff).toContainText("Found three.");
  await expect(board.status).toHaveText("Done");
  await expect(node(page, "Do slow").getByRole("img", CRITICAL)).toBeVisible();
  await expectNoViolationInEitherTheme(page);
});

test("a dozen cards are not folded, a pointer or the keys trace one, and a narrower window fits again", async ({
  board,
  page,
}) => {
  const parts = Array.from({ length: 12 }, (_, index) => card(`part${index}x`, { after: ["split"] }));
  await board.open({ cards: [card("split"), ...parts, card("join", { after: ["part3x"] })] }, { draft: true });
  await tab(page, "Graph").click();
  const traced = page.locator("[data-traced=true]");
  await expect(page.locator("[data-graph-card]")).toHaveCount(14);
  await node(page, "Do join").hover();
  await expect(traced).toHaveText([/Do split/, /Do part3x/, /Do join/]);
  await expect(page.locator(".react-flow__edge.lit")).toHaveCount(2);
  await expectNoViolationInEitherTheme(page);
  await tab(page, "Graph").hover();
  await expect(traced).toHaveCount(0);

  await page.setViewportSize({ width: 390, height: 844 });
  await expect(node(page, "Do split")).toBeInViewport();
  await node(page, "Do part3x").press("ArrowRight");
  await expect(node(page, "Do join")).toBeFocused();
  await expect(node(page, "Do join")).toBeInViewport();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowDown");
  await expect(node(page, "Do part4x")).toBeFocused();
  await expect(traced.filter({ hasText: "Do part" })).toHaveText([/Do part4x/]);
});

test("a wide fan-out is one stack, and only what is on screen is drawn", async ({ board, page }) => {
  const many = Array.from({ length: 1000 }, (_, index) => card(`part${index}`, { after: ["split"] }));
  await board.open({ cards: [card("split"), ...many] }, { draft: true });
  await tab(page, "Graph").click();
  await expect(arrows(page)).toHaveCount(1);
  await expectNoViolationInEitherTheme(page);
  await page.getByRole("button", { name: /^1,000 cards/ }).click();
  await expect(node(page, "Do part0")).toBeInViewport();
  expect(await page.locator("[data-graph-card]").count()).toBeLessThan(200);
  await page.getByRole("button", { name: "Fold 1,000 cards" }).click();
  await expect(page.locator("[data-graph-card]")).toHaveCount(1);

  await tab(page, "Timeline").click();
  await expect(lanes(page).first()).toContainText("Forecast:");
  expect(await lanes(page).count()).toBeLessThan(100);
});

test("the timeline has a bar for each run, and the forecast for what is left", async ({ board, model, page }) => {
  model.script = () => complete("Read.");
  const flaky = card("flaky", { run: "test -e tried || { touch tried; exit 1; }", attempts: 2, after: ["read"] });
  const held = card("held", { run: until("go"), after: ["flaky"] });
  await board.open({
    cards: [agentCard("Read", { key: "read" }), flaky, held, card("last", { after: ["held"], estimate: "5m" })],
  });
  await tab(page, "Timeline").click();
  await expect(lanes(page)).toHaveText([
    /Attempt 1: handed off.*model \d/,
    /Attempt 1: failed.*Attempt 2: handed off/,
    /Attempt 1: running/,
    /Forecast: 5m\./,
  ]);
  await expect(page.locator("[data-run]")).toHaveCount(4);
  await expect(lanes(page).last().getByRole("img", CRITICAL)).toBeVisible();
  await expectNoViolationInEitherTheme(page);
});

test("on a phone the report puts the outcome first, takes an action, and gives its Markdown", async ({
  board,
  context,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const broken = card("broken", { run: "test -e tried || { touch tried; exit 1; }", attempts: 1 });
  await board.open({
    title: "Night",
    cards: [card("claimed", { run: "echo '<b>Fine</b>'" }), card("checked", { check: "true" }), broken],
  });
  await tab(page, "Report").click();
  const report = page.getByRole("article", { name: "Report" });
  const part = (name: string) => report.getByRole("region", { name, exact: true });
  await expect(part("Outcome")).toContainText("2 of 3 cards done (1 verified) and 1 failed");
  await expect(report.locator("section")).toHaveText([
    /2 of 3/,
    /^Needs a person/,
    /^Verified/,
    /^Done/,
    /^Where the time went/,
    /^Tokens and cost/,
  ]);
  await expect(part("Done")).toContainText("<b>Fine</b>");
  await expect(part("Verified")).toContainText("Passed its check");
  await expect(part("Tokens and cost")).toContainText("Costunknown");
  expect(await report.evaluate((element) => element.scrollWidth)).toBeLessThanOrEqual(390);
  await expectNoViolationInEitherTheme(page);

  await part("Needs a person").getByRole("button", { name: "Retry" }).click();
  await expect(part("Outcome")).toContainText(/Done.*3 of 3 cards done/);

  const download = page.waitForEvent("download");
  await report.getByRole("button", { name: "Download" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/^# Night\n\n.*3 of 3 cards done/);
  await report.getByRole("button", { name: "Copy as Markdown" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("## Verified");
});

test("a running report moves with no event, and a cancelled card stops the swarm without failing it", async ({
  board,
  page,
}) => {
  await board.open({ workers: 1, cards: [card("first"), card("held", { run: until("go"), after: ["first"] })] });
  await expect(board.card("Do held", "Running")).toBeVisible();
  await tab(page, "Report").click();
  const outcome = page.getByRole("region", { name: "Outcome" });
  const heading = outcome.getByRole("heading");
  await expect(heading).toContainText("Still running after");
  await expect(heading).not.toHaveText(await heading.innerText());

  await tab(page, "Board").click();
  await board.card("Do held").click({ modifiers: ["Shift"] });
  await page.getByRole("button", { name: "Cancel 1", exact: true }).click();
  await page.getByRole("button", { name: "Cancel 1 card" }).click();
  await expect(board.status).toHaveText("Stopped");
  await tab(page, "Report").click();
  await expect(outcome).toContainText(/Stopped short after.*Started .*Needs a person1/);
  await expect(page.getByRole("article", { name: "Report" })).toContainText("Cancelled card in");
  await tab(page, "Timeline").click();
  await expect(lanes(page)).toHaveText([/Attempt 1: handed off/, /Attempt 1: cancelled, .* from \d/]);
  await board.visit("/overview");
  await expect(page.getByRole("region", { name: "Ended" }).getByRole("img", { name: "Stopped" })).toBeVisible();
});
