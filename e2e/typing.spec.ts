import { createClient } from "../lib/contract/client";
import { call, complete, inTurns } from "../test/support/model-server";
import { agentCard } from "./support/agents";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { test } from "./support/project";
import { expect } from "./support/test";
import { cardsIn } from "./support/views";

const button = (within, name) => within.getByRole("button", { name, exact: true });

test("what is typed outlasts Escape, Back, a reload and a cut, and is sent once", async ({ board, muster, page }) => {
  const plan = { phases: [{ name: "One", cards: [{ title: "Alpha", run: "true" }] }, { name: "Two" }] };
  const { id, cards } = await board.open(plan, { draft: true });
  const swarm = () => muster.api.getSwarm({ id });
  const dialog = page.getByRole("dialog");

  await page.keyboard.press("c");
  await dialog.getByLabel("Title").fill("Bravo");
  await dialog.getByLabel("Done by").selectOption("");
  await dialog.getByRole("textbox", { name: "Command" }).fill("echo bravo");
  await page.keyboard.press("Escape");
  await page.keyboard.press("c");
  await expect(dialog.getByLabel("Title")).toHaveValue("Bravo");
  await page.goBack();
  await expect(dialog).toBeHidden();
  await board.visit(`/swarm?id=${id}&view=plan`);
  await expect(cardsIn(page, "One")).toHaveCount(1);
  await page.keyboard.press("c");
  await expect(dialog.getByRole("textbox", { name: "Command" })).toHaveValue("echo bravo");
  await expect(dialog).toContainText("Your unsent changes are back.");
  await expectNoViolationInEitherTheme(page);
  // Both come before the page is drawn again.
  await button(dialog, "Save as draft").evaluate((save) => [save.click(), save.click()]);
  await expect(dialog).toBeHidden();
  await page.keyboard.press("c");
  await expect(dialog.getByLabel("Title")).toHaveValue("");
  await page.keyboard.press("Escape");

  await cardsIn(page, "One").getByText("Alpha").click();
  await dialog.getByLabel("Title").fill("Mine");
  await page.keyboard.press("Escape");
  await muster.api.editCard({ id: cards[0].id, title: "Alpha, theirs" });
  await cardsIn(page, "One").getByText("Alpha, theirs").click();
  await expect(dialog).toContainText("edited since");
  await expect(dialog.getByLabel("Title")).toHaveValue("Alpha, theirs");
  await button(dialog, "Use mine").click();
  await expect(dialog.getByLabel("Title")).toHaveValue("Mine");
  await button(dialog, "Discard").click();
  await expect(dialog.getByLabel("Title")).toHaveValue("Alpha, theirs");
  await page.keyboard.press("Escape");

  await button(page, "Settings of Two").click();
  await dialog.getByLabel("Name").fill("First");
  await button(dialog, "Move earlier").click();
  await expect(dialog).toBeHidden();
  await button(page, "Add phase").dblclick();

  const adding = page.getByLabel("Add a card to One");
  await page.route(/\/cards\b/, (route) =>
    route.request().postData()?.includes("two") ? route.abort() : route.continue(),
  );
  await adding.evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "- one\n- two\n- [x] three");
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(adding).toHaveValue("two\nthree");
  await page.unrouteAll();
  await adding.press("Enter");
  await expect(cardsIn(page, "One")).toHaveText([/Alpha/, /one/, /two/, /three/]);
  expect((await swarm()).phases.map(({ name }) => name)).toEqual(["First", "One", expect.any(String)]);
  expect((await swarm()).cards.filter(({ title }) => title === "Bravo")).toHaveLength(1);

  // A closed dialog costs no extra press of Back.
  await page.goBack();
  await expect(page).not.toHaveURL(/view=plan/);
});

test("a review on a phone keeps its comments when another's verdict comes first", async ({
  board,
  muster,
  page,
  project,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const gate = `${muster.dir}/again`;
  const run = `if test -e notes.txt; then ${until(gate)}; fi; echo line >> notes.txt`;
  const { id, cards } = await board.open({
    dir: project.dir,
    workspace: "worktree",
    cards: [{ title: "Notes", run, review: true }],
  });
  const dialog = page.getByRole("dialog");
  await board.card("Notes", "Needs you").getByText("Notes", { exact: true }).click();
  await button(board.panel, "Cancel card").click();
  await expect(dialog).toContainText("Cancel this card?");
  await page.keyboard.press("Escape");

  await button(board.panel, "Read the diff").click();
  const line = button(dialog, "Comment on notes.txt, line 1");
  await expect(line.locator("svg").first()).toBeVisible();
  expect((await line.boundingBox()).height).toBeGreaterThanOrEqual(32);
  await line.click();
  await page.keyboard.type("Say more.");
  await muster.api.requestChanges({ id: cards[0].id, text: "Again." });
  await expect(dialog.getByRole("region", { name: "Unsent feedback" })).toContainText("Say more.");
  await expectNoViolationInEitherTheme(page);
  muster.release("again");
  await expect(dialog.getByLabel("Your feedback")).toHaveValue("notes.txt, line 1:\n> line\n\nSay more.");
  await page.goBack();
  await expect(dialog).toBeHidden();
  await expect(board.panel).toBeVisible();

  await page.goto(muster.command("token", "--role", "reviewer", "--name", "dana", "--link").trim());
  await page.goto(`${muster.url}/swarm?id=${id}&card=${cards[0].id}`);
  await button(board.panel, "Read the diff").click();
  await expect(dialog).toContainText("notes.txt");
  muster.command("token", "revoke", "dana");
  await expect(dialog).toBeHidden();
});

test("a transcript says who spoke and what broke off, and a refusal names its card", async ({
  board,
  model,
  muster,
  page,
}) => {
  const turns = inTurns(
    { text: "Half an answer.", calls: [call("shell", { command: until("go") })] },
    { calls: [call("ask", { question: "Where?" })] },
    complete("Done."),
  );
  model.script = (request) => (model.requests.length === 1 ? { text: "Half an ans", breakOff: true } : turns(request));
  const { cards } = await board.open({ cards: [agentCard("Deploy")] });
  await board.card("Deploy", "Running").click();
  const log = board.panel.getByRole("log");
  await expect(log).toContainText(/Half an ansThis answer broke off\..*Half an answer\..*while/s);

  await page.getByLabel("Message to the agent").fill("Use staging.");
  await page.keyboard.press("ControlOrMeta+Enter");
  const sent = board.panel.getByRole("region", { name: "Sent" });
  await expect(sent).toHaveText("From youUse staging.");
  muster.release("go");
  await expect(log).toContainText("From youUse staging.");
  await expect(sent).toBeHidden();

  await expect(board.section("Question")).toBeVisible();
  const token = muster.command("token", "--role", "reviewer", "--name", "dana").trim();
  await createClient({ url: muster.url, token }).answerCard({ id: cards[0].id, text: "Europe." });
  await expect(log).toContainText(/From the reviewer dana.*Europe/s);

  await page.setViewportSize({ width: 390, height: 800 });
  const idea = await muster.api.createCard({ card: { title: "An idea" }, draft: true });
  await board.visit(`/cards?card=${idea.id}`);
  await button(board.panel, "Queue").click();
  const toast = page.getByText("Nobody can do “An idea”.");
  await expect(toast).toBeInViewport();
  expect((await toast.boundingBox()).y).toBeLessThan(400);
});

test("a failed card is retried from the review, and Retry failed leaves a cancelled one alone", async ({
  board,
  muster,
  page,
  project,
}) => {
  const { id, cards } = await board.open(
    {
      dir: project.dir,
      workspace: "worktree",
      cards: [
        { title: "Flaky", run: `touch made; test -e ${muster.dir}/mended`, attempts: 1 },
        { title: "Unwanted", run: "true" },
      ],
    },
    { draft: true },
  );
  const flaky = async () => (await muster.api.getCard({ id: cards[0].id })).runs.map(({ outcome }) => outcome);
  await muster.api.cancelCard({ id: cards[1].id });
  await muster.api.startSwarm({ id });
  await button(page, "Retry failed").click();
  await expect.poll(flaky).toEqual(["failed", "failed"]);

  muster.release("mended");
  await board.visit(`/swarm?id=${id}&view=review`);
  await page.getByRole("button", { name: "Start reading" }).click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Retry/ })
    .click();
  await expect.poll(async () => (await muster.api.getSwarm({ id })).counts).toMatchObject({ done: 1, cancelled: 1 });
});
