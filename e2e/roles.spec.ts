import { join } from "node:path";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { expect, test } from "./support/test";
import { cardsIn, lanes, node, tab } from "./support/views";

const acp = [process.execPath, join(import.meta.dirname, "support/asking-agent.js"), "npm publish"];
const OWNERS_ONLY =
  /^(New |Add a dep|Stop|Cancel|Mark done|Allow|Deny|Queue$|Send$|Change the budget|Save a plan|Start|Delete|Add phase|Goal and|Settings of|Move |Parallel$|Apply|Remove|Edit|Change )/;

const plan = {
  phases: [
    {
      name: "Work",
      cards: [
        { title: "Busy", run: until("never") },
        { title: "Flaky", run: "test -e mended" },
        { title: "Release", prompt: "Release it.", profile: "coder" },
      ],
    },
    { name: "Ship", approve: true, cards: [{ title: "Last", prompt: "Ship it.", profile: "coder" }] },
  ],
};

test.use({ config: JSON.stringify({ profiles: { coder: { acp, permissions: "edits" } } }) });

test("a reviewer signs in by a link, and is offered only what a reviewer may do", async ({ board, muster, page }) => {
  const { id } = await muster.api.createSwarm({ plan, cwd: muster.dir });
  await muster.api.savePlan({ name: "again", plan });
  await page.goto(muster.command("token", "--role", "reviewer", "--name", "dana", "--link").trim());
  await expect(page.getByText("Signed in as dana")).toBeVisible();
  await expect(board.card("Release", "Needs you")).toContainText("npm publish");
  const forbidden = page.getByRole("button", { name: OWNERS_ONLY });
  await expect(forbidden).toHaveCount(0);

  await page.keyboard.press("c");
  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("option", { name: "Pause" })).toBeVisible();
  await expect(page.getByRole("option", { name: /^(New |Cancel swarm|Tokens)/ })).toHaveCount(0);
  await page.keyboard.press("Escape");

  await expect(board.card("Last")).not.toHaveAttribute("aria-roledescription");
  await board.drag("Flaky", board.heading("Done"), "That is for the owner to do.");
  muster.release("mended");
  await board.carry("Flaky", board.heading("Queued"));
  await expect(board.dropHint).toHaveText("Retry");
  await expect(page.getByText("Drop here to cancel")).toBeHidden();
  await page.mouse.up();
  await expect(board.card("Flaky", "Done")).toBeVisible();

  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await expect(page.getByText("Approved")).toBeVisible();
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Resume", exact: true }).click();
  await expect.poll(async () => (await muster.api.getSwarm({ id })).status).not.toBe("paused");
  await muster.api.pauseSwarm({ id });
  await expect(board.status).toHaveText("Paused");
  await expect(page.getByRole("button", { name: "Resume", exact: true })).toBeHidden();

  await tab(page, "Plan").click();
  await expect(cardsIn(page, "Ship")).toHaveCount(1);
  await expect(forbidden.or(page.getByRole("textbox"))).toHaveCount(0);
  await tab(page, "Graph").click();
  await expect(node(page, "Last")).toBeVisible();
  await expect(forbidden.or(page.getByTitle("Drag to a card"))).toHaveCount(0);
  await tab(page, "Timeline").click();
  await expect(lanes(page)).toHaveCount(4);
  await expect(forbidden).toHaveCount(0);
  await tab(page, "Report").click();
  await expect(page.getByText("This one is for the owner.")).toBeVisible();
  await expect(forbidden).toHaveCount(0);

  await tab(page, "Board").click();
  await board.card("Last").click();
  await expect(page.getByLabel("Your comment")).toBeVisible();
  await expect(forbidden).toHaveCount(0);
  await expectNoViolationInEitherTheme(page);

  await page.getByRole("link", { name: /^Needs you/ }).click();
  await expect(page.getByText("This one is for the owner.")).toBeVisible();
  await expect(forbidden).toHaveCount(0);

  await page.getByRole("link", { name: "Settings" }).click();
  await expect(page.getByRole("heading", { name: "again" })).toBeVisible();
  await expect(page.getByRole("navigation", { name: "Settings" }).getByRole("link")).toHaveText([
    "Saved plans",
    "Schedules",
    "Trash",
  ]);
  await expect(forbidden).toHaveCount(0);
  await page.goto(`${muster.url}/settings/tokens`);
  await expect(page.getByText("This section is the owner’s")).toBeVisible();

  await muster.api.revokeToken({ name: "dana" });
  await expect(page.getByText("This browser is signed out")).toBeVisible();
});
