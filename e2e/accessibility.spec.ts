import type { Page } from "@playwright/test";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { expect, test } from "./support/test";
import { command } from "./support/views";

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

/** Each as the palette names it, with words that show that it has loaded. */
const VIEWS = {
  "Plan view": "Needs approval",
  "Graph view": "Last",
  "Timeline view": "Since the start",
  "Report view": "Where the time went",
  "Activity view": "was created",
  "Board view": "exited with code 1",
};

const PAGES = {
  "Needs you": "Whatever holds up",
  "Loose cards": "No loose cards",
  Profiles: "Says hello.",
  Experiments: "Is a swarm worth it?",
  "Set up an agent": "Choose who does the work",
  Tokens: "No tokens",
  Machines: "No other machines",
  Boards: "No directory of its own",
  Limits: "Generations of children",
  "Saved plans": "No saved plans",
  Schedules: "No schedules",
  Webhooks: "No webhooks",
  "Connect an agent": "Claude Code",
};

async function visitEach(page: Page, places: Record<string, string>) {
  for (const [name, words] of Object.entries(places)) {
    await test.step(name, async () => {
      await command(page, name);
      await expect(page.getByRole("dialog")).toBeHidden();
      await expect(page.getByRole("main").getByText(words).first()).toBeVisible();
      await expectNoViolationInEitherTheme(page);
    });
  }
}

test("the palette reaches every view of a swarm, and axe finds nothing serious there", async ({ board, page }) => {
  await board.open(plan);
  await expect(board.card("Bad", "Needs you")).toBeVisible();
  await visitEach(page, VIEWS);

  await board.card("Bad").click();
  await expect(board.panel.getByRole("log")).toBeVisible();
  await expectNoViolationInEitherTheme(page);
  for (const key of ["c", "ControlOrMeta+k"]) {
    await page.keyboard.press(key);
    await expect(page.getByRole("dialog")).toBeVisible();
    await expectNoViolationInEitherTheme(page);
    await page.keyboard.press("Escape");
  }
});

test("the palette reaches every page, and axe finds nothing serious there", async ({ board, muster, page }) => {
  await board.visit("/");
  await expect(page.getByText("Start your first swarm")).toBeVisible();
  await expectNoViolationInEitherTheme(page);
  await board.open(plan);
  await visitEach(page, PAGES);

  await page.context().clearCookies();
  await page.goto(muster.url);
  await expect(page.getByText("This browser is signed out")).toBeVisible();
  await expectNoViolationInEitherTheme(page);
});
