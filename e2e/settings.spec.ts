import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createClient } from "../lib/contract/client";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { expect, test } from "./support/test";

const GREETING = `title: Greet someone
inputs: { who: { description: Whom to greet. }, word: { default: Hello } }
cards: [{ title: Greet, run: 'echo "$MUSTER_INPUT_WORD, $MUSTER_INPUT_WHO"' }]`;

test.use({
  config: "profiles: { greeter: { command: echo hello } }",
  permissions: ["clipboard-read", "clipboard-write"],
});

test("a token is made with its scope, shown once and revoked", async ({ board, muster, page }) => {
  await board.visit("/settings");
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByLabel("Name", { exact: true }).fill("scout");
  await page.getByRole("checkbox", { name: "greeter" }).check();
  await page.getByLabel("US dollars a day").fill("2.5");
  await expectNoViolationInEitherTheme(page);
  await page.getByRole("button", { name: "Create token" }).click();
  await page.getByRole("button", { name: "Copy the token" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  const token = await page.evaluate(() => navigator.clipboard.readText());
  const scout = createClient({ url: muster.url, token });
  expect(await scout.getMe({})).toMatchObject({
    actor: { role: "agent", name: "scout" },
    scope: { boards: null, profiles: ["greeter"], dailyBudget: { usd: 2.5 } },
  });

  await page.getByRole("button", { name: "Done" }).click();
  const tokens = page.getByRole("list", { name: "Tokens" });
  await expect(tokens).toContainText("Profiles: greeter · $0.00 of $2.50 today");
  await expect(page.getByText(token)).toHaveCount(0);
  await page.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(tokens).toContainText("Revoked");
  await expect(scout.getMe({})).rejects.toThrow("revoked");
  await expectNoViolationInEitherTheme(page);
});

test("a sign-in link signs another browser in", async ({ board, browser, page }) => {
  await board.visit("/settings/tokens");
  await page.getByRole("button", { name: "New sign-in link" }).click();
  await page.getByLabel("Name", { exact: true }).fill("owner");
  await page.getByRole("button", { name: "Create link" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("is taken");
  await page.getByLabel("Name", { exact: true }).fill("dana");
  await page.getByRole("button", { name: "Create link" }).click();
  const link = await page.getByText("?token=").innerText();
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByText("has not been opened")).toBeVisible();

  const other = await browser.newPage();
  await other.goto(link);
  await expect(other.getByText("Signed in as dana")).toBeVisible();
  await other.close();
  await expect(page.getByText("has not been opened")).toBeHidden();
});

test("a plan is saved, started with its inputs, deleted and brought back", async ({ board, page }) => {
  await board.visit("/settings/plans");
  await page.getByRole("button", { name: "Save a plan" }).click();
  await page.getByLabel("Name").fill("greet");
  await page.getByRole("textbox", { name: "Plan" }).fill(`${GREETING}\nworkers: none`);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Line 4");
  await page.getByRole("textbox", { name: "Plan" }).fill(GREETING);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText("Takes who and word")).toBeVisible();

  await page.getByRole("button", { name: "Start…" }).click();
  await page.getByRole("combobox", { name: "Works in" }).selectOption("scratch");
  await page.getByLabel("Who").fill("Ada");
  await expectNoViolationInEitherTheme(page);
  await page.keyboard.press("Enter");
  await expect(board.card("Greet", "Done")).toContainText("Hello, Ada");

  await page.goBack();
  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("No saved plans")).toBeVisible();

  await page.getByRole("link", { name: "Trash" }).click();
  await expect(page.getByRole("list", { name: "Trash" })).toContainText(/greet.*Saved plan.*kept until/);
  await expectNoViolationInEitherTheme(page);
  await page.getByRole("button", { name: "Bring back" }).click();
  await expect(page.getByText("The trash is empty")).toBeVisible();
  await page.getByRole("link", { name: "Saved plans" }).click();
  await expect(page.getByText("Takes who and word")).toBeVisible();
});

test("a saved plan is edited, and another's save meanwhile is shown first", async ({ board, muster, page }) => {
  await muster.api.savePlan({ name: "greet", plan: GREETING });
  await board.visit("/settings/plans");
  await page.getByRole("button", { name: "Edit" }).click();
  const [editor, save] = [
    page.getByRole("textbox", { name: "Plan" }),
    page.getByRole("button", { name: /^Save\b(?! a)/ }),
  ];
  await expect(editor).toContainText("title: Greet");
  await editor.fill(`${GREETING}\ngoal: Mine`);
  await muster.api.savePlan({ name: "greet", plan: `${GREETING}\ngoal: Theirs` });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/saved again.*goal: Theirs/s);
  await expect(save).toBeDisabled();
  await page.getByRole("button", { name: "Keep mine" }).click();
  await save.click();
  await expect.poll(async () => (await muster.api.getPlan({ name: "greet" })).goal).toBe("Mine");
});

test("a schedule is previewed, fires, and is paused, edited and deleted", async ({ board, muster, page }) => {
  await muster.api.savePlan({ name: "greet", plan: GREETING });
  await board.visit("/settings/schedules");
  await page.getByRole("button", { name: "New schedule" }).click();
  await page.getByLabel("Name").fill("new-year");
  await page.getByLabel("Who").fill("Ada");
  const preview = page.getByRole("region", { name: "Next times" });
  await page.getByLabel("Cron expression").fill("0 9 30 2 *");
  await expect(preview).toContainText("never comes");
  await page.getByLabel("Cron expression").fill("0 9 1 1 *");
  await page.getByLabel("Time zone").fill("Asia/Tokyo");
  await expect(preview.locator("time").first()).toHaveAttribute("datetime", /-01-01T00:00/);
  await expect(preview).toContainText(/Jan 1, .*9:00/);
  await expectNoViolationInEitherTheme(page);
  await page.getByRole("button", { name: "Save schedule" }).click();
  await expect(page.getByText("Next on")).toBeVisible();

  // Its time passes while the server is away.
  await muster.stop();
  muster.sql(`update schedules set next_at = ${Date.now() - 1000}`);
  await muster.start();
  await page.getByRole("button", { name: "Past firings" }).click();
  const firing = page.getByRole("list", { name: "Firings" }).getByRole("link", { name: /^Done/ });
  await expect(firing).toBeVisible();
  await expectNoViolationInEitherTheme(page);
  await firing.click();
  await expect(board.card("Greet", "Done")).toContainText("Hello, Ada");
  await expect(page.getByText("Created by the schedule new-year")).toBeVisible();

  await page.goBack();
  await page.getByRole("button", { name: "Pause" }).click();
  await expect(page.getByRole("button", { name: "Resume" })).toBeVisible();
  await page.getByRole("button", { name: "More for new-year" }).click();
  await page.getByRole("menuitem", { name: "Edit" }).click();
  await page.getByRole("button", { name: "Mondays at 07:00" }).click();
  await page.getByRole("button", { name: "Save schedule" }).click();
  await expect(page.getByText("Starts greet · Mondays at 07:00 · Asia/Tokyo")).toBeVisible();
  expect(await muster.api.getSchedule({ name: "new-year" })).toMatchObject({ paused: true, inputs: { who: "Ada" } });
  await page.getByRole("button", { name: "More for new-year" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("No schedules")).toBeVisible();
});

test("a webhook from the config is tested, and its deliveries are listed", async ({ board, muster, page }) => {
  let status = 500;
  const receiver = createServer((_, response) => response.writeHead(status).end()).unref();
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  await board.visit("/settings/webhooks");
  await expect(page.getByText("No webhooks")).toBeVisible();
  muster.configure(`webhooks: { team: { url: "http://127.0.0.1:${(receiver.address() as AddressInfo).port}" } }`);

  await page.getByRole("button", { name: "Send a test" }).click();
  await expect(page.getByRole("status")).toContainText(/The test did not arrive.*500/);
  status = 200;
  await page.getByRole("button", { name: "Send a test" }).click();
  await expect(page.getByRole("status")).toHaveText("The test arrived");
  await muster.api.createSwarm({ plan: { title: "Nightly", cards: [{ run: "true" }] } });
  const deliveries = page.getByRole("list", { name: "Deliveries" });
  await expect(deliveries.getByRole("listitem")).toHaveText([
    /Nightly.*Delivered to team/,
    /Delivered/,
    /Not delivered/,
  ]);
  await expectNoViolationInEitherTheme(page);
  await deliveries.getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Nightly");
  receiver.close();
});

test("a webhook is added, mended, changed and removed in the browser", async ({ board, muster, page }) => {
  const paths = [];
  const receiver = createServer((request, response) => response.end(String(paths.push(request.url)))).unref();
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const address = `127.0.0.1:${(receiver.address() as AddressInfo).port}/topic`;
  const dialog = page.getByRole("dialog");
  const webhooks = page.getByRole("list", { name: "Webhooks" });
  const choose = async (name) => {
    await page.getByRole("button", { name: "More for phone" }).click();
    await page.getByRole("menuitem", { name }).click();
  };

  await board.visit("/settings/webhooks");
  await page.getByRole("button", { name: "New webhook" }).click();
  await dialog.getByLabel("Name", { exact: true }).fill("phone");
  await dialog.getByLabel("Address").fill(address);
  await dialog.getByLabel("Format").selectOption("ntfy");
  await dialog.getByRole("button", { name: "Save webhook" }).click();
  await expect(dialog).toContainText("starts with http://");
  await expectNoViolationInEitherTheme(page);
  await dialog.getByLabel("Address").fill(`http://${address}`);
  await dialog.getByRole("button", { name: "Save webhook" }).click();
  await expect(webhooks).toContainText(/phonentfyWhen a swarm is done, fails, is cancelled or needs you/);

  await choose("Edit");
  await expect(dialog.getByLabel("Address")).toHaveValue("•••");
  await dialog.getByLabel("is done").uncheck();
  await dialog.getByLabel("is cancelled").uncheck();
  await dialog.getByRole("button", { name: "Save webhook" }).click();
  await expect(webhooks).toContainText("When a swarm fails or needs you");
  await page.getByRole("button", { name: "Send a test" }).click();
  await expect(page.getByRole("status")).toHaveText("The test arrived");
  expect(paths).toEqual([expect.stringMatching(/^\/topic/)]);

  await choose("Remove");
  await dialog.getByRole("button", { name: "Remove" }).click();
  await expect(page.getByText("No webhooks")).toBeVisible();
  expect((await muster.api.getConfig({})).webhooks).toEqual([]);
  receiver.close();
});

test("the lines that connect an agent name this server", async ({ board, muster, page }) => {
  await board.visit("/settings/mcp");
  await expect(page.getByRole("region", { name: "Codex" })).toContainText("codex mcp add muster -- muster mcp");
  await page.getByLabel("Elsewhere, over HTTP").check();
  await page.getByRole("button", { name: "Copy the line for Cursor" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  const entry = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  expect(entry.mcpServers.muster.url).toBe(`${muster.url}/mcp`);
  await expectNoViolationInEitherTheme(page);

  await muster.api.createBoard({ name: "my shop", dir: muster.dir });
  await board.visit("/settings/mcp?board=my+shop");
  await expect(page.getByRole("region", { name: "Codex" })).toContainText("muster mcp --board 'my shop'");
  await expect(page.getByRole("main")).toContainText(`in ${muster.dir}.`);
});
