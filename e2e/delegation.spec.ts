import { call, complete, inTurns } from "../test/support/model-server";
import { agentCard, configFor, test } from "./support/agents";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { expect } from "./support/test";

test.use({
  config: ({ model }, use) => {
    const config = JSON.parse(
      configFor(model.url, { tools: ["delegate"], attempts: 2, delegates: ["quick", "slow", "broken"] }),
    );
    Object.assign(config.profiles, {
      quick: { command: "echo Found it." },
      slow: { command: until("go") },
      broken: { command: "echo No such queue. >&2; exit 1" },
      remote: { external: true, lease: "90s" },
    });
    return use(JSON.stringify(config));
  },
});

const task = (title: string, profile: string, more = {}) => ({ title, prompt: title, profile, ...more });
const delegating = (...tasks: object[]) => ({ calls: [call("delegate", { tasks })] });

test("children stand under their parent in every column, and fold", async ({ board, model, muster, page }) => {
  const many = [1, 2, 3, 4].map((number) => task(`Quick ${number}`, "quick"));
  const rest = [task("Slow", "slow", { key: "slow" }), task("Later", "quick", { after: ["slow"] })];
  model.script = inTurns(delegating(...many, task("Broken", "broken"), ...rest), complete("Compared."));
  await board.open({ cards: [{ key: "slow", title: "Namesake", run: until("go") }, agentCard("Lead")] });

  const lead = board.card("Lead", "Running");
  await expect(lead).toContainText("Waiting for 2 children. It holds no worker.");
  await expect(lead.getByRole("img", { name: "4 done, 1 failed, 1 running, 1 queued" })).toBeVisible();
  await expect(board.cards("Running")).toHaveText([/Namesake/, /Lead/, /Slow/]);
  await expect(board.childGroup("1 child of Lead", "Queued")).toHaveText("1 child ofLead");
  await expect(page.getByRole("list", { name: "Phases" })).toContainText(/0 of 2.*7 delegated/);
  await expect(board.heading("Needs you")).toHaveText("Needs you0");
  await page.getByRole("button", { name: "More actions" }).click();
  await expect(page.getByRole("menuitem", { name: /swarm|Retry/ })).toHaveText(["Cancel swarm"]);
  await page.keyboard.press("Escape");

  await board.card("Later").hover();
  await expect(lead).toContainText("Its parent");
  await expect(board.card("Slow")).toContainText("Comes before");
  await expect(board.card("Namesake")).not.toContainText("Comes before");

  const stack = board.childGroup("5 children of Lead", "Done");
  await expect(stack).toContainText("4 done, 1 failed");
  await expect(board.cards("Done")).toHaveCount(0);
  await expectNoViolationInEitherTheme(page);
  await page.getByLabel("Search cards").fill("Quick 3");
  await expect(board.cards("Done")).toHaveText([/Quick 3/]);
  await page.getByLabel("Search cards").clear();
  await stack.click();
  await expect(board.cards("Done")).toHaveCount(5);

  await lead.click();
  await expect(board.section("Profile")).toContainText("Delegates toquick, slow and broken");
  await expectNoViolationInEitherTheme(page);
  await board
    .section("Children")
    .getByRole("button", { name: /Broken/ })
    .click();
  await expect(board.section("Error")).toContainText("No such queue.");
  await board.panel.getByRole("button", { name: "Delegated by Lead" }).click();
  muster.release("go");
  await expect(board.section("Handoff")).toContainText("Compared.");
  await expect(board.status).toHaveText("Done");
});

test("a parent's second attempt shows the children that it was told of", async ({ board, model }) => {
  const first = inTurns(delegating(task("Look", "quick", { key: "look" })), { status: 400 });
  model.script = (request) => (request.briefing.includes("look") ? complete("Recovered.") : first(request));
  await board.open({ cards: [agentCard("Lead")] });
  await board.card("Lead", "Done").click();
  await expect(board.section("Inputs")).toContainText("The children that it already hadlook");
});

test("an external card waits for a claim, and is not taken for an agent's", async ({ board, muster, page }) => {
  await board.open({ cards: [{ title: "Label", prompt: "Label the photos.", profile: "remote" }] });
  await board.card("Label", "Queued").click();
  await expect(board.section("Waiting for a claim")).toContainText("waiting for an external worker");
  await expect(board.section("Profile")).toContainText(/External worker.*Lease1m 30s/);

  await muster.api.claim({ profile: "remote", wait: 30 });
  await expect(board.section("Now")).toBeVisible();
  await expect(board.panel.getByRole("button", { name: "Stop" })).toBeVisible();
  await expect(page.getByLabel("Message to the agent")).toBeHidden();
  await expect(page.getByText(/^Spending/)).toHaveCount(0);
});
