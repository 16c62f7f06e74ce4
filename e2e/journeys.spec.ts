import { join } from "node:path";
import { call, complete, inTurns } from "../test/support/model-server";
import { agentCard, configFor } from "./support/agents";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { cartCard, test } from "./support/project";
import { expect } from "./support/test";
import {
  arrows,
  cardsIn,
  clickArrow,
  column,
  command,
  dragToPhase,
  lanes,
  link,
  moveUpByKeyboard,
  node,
  pasteInto,
  tab,
} from "./support/views";

test("the planner shapes a swarm from nothing, starts it, and edits it while it runs", async ({
  board,
  model,
  muster,
  page,
}) => {
  const config = JSON.parse(configFor(model.url));
  const writer = { command: until(join(muster.dir, "go")) };
  muster.configure(JSON.stringify({ ...config, profiles: { ...config.profiles, writer } }));
  const forecast = page.getByRole("region", { name: "Forecast" });
  const dialog = page.getByRole("dialog");
  const save = async () => {
    await dialog.getByRole("button", { name: "Save", exact: true }).click();
    await expect(dialog).toBeHidden();
  };
  const edit = (title) => page.getByRole("listitem").getByText(title, { exact: true }).click();

  await test.step("types a first card, and chooses who does it", async () => {
    await board.visit("/");
    await page.getByRole("button", { name: "Plan from nothing" }).click();
    await page.getByLabel("Title").fill("Launch");
    await page.getByRole("combobox", { name: "Works in" }).selectOption("scratch");
    await page.getByRole("button", { name: "Start planning" }).click();
    await page.getByRole("button", { name: "Settings of Phase 1" }).click();
    await page.getByLabel("Name").fill("Build");
    await save();
    await page.getByLabel("Add a card to Build").fill("Write the page");
    await page.keyboard.press("Enter");
    await page.getByText("Choose who does it").click();
    await page.getByLabel("Done by").selectOption("writer");
    await page.getByLabel("Estimate").fill("5m");
    await save();
    await expect(forecast).toContainText("Finishes in about5m");
  });

  await test.step("pastes more, and the forecast follows", async () => {
    await pasteInto(page, "Build", "- Write the API\r\n\r\n- Announce it\n");
    await expect(cardsIn(page, "Build")).toHaveText([/page.*writer/, /API.*writer/, /Announce it.*writer/]);
    for (const [title, estimate] of Object.entries({ "Write the API": "10m", "Announce it": "1m" })) {
      await edit(title);
      await page.getByLabel("Estimate").fill(estimate);
      await save();
    }
    await expect(forecast).toContainText("Finishes in about10m");
  });

  await test.step("adds a phase with a gate, and drags by mouse and by keyboard", async () => {
    await page.getByRole("button", { name: "Add phase" }).click();
    await page.getByRole("button", { name: "Settings of Phase 2" }).click();
    await page.getByLabel("Name").fill("Ship");
    await page.getByLabel("A person opens it").check();
    await save();
    await column(page, "Ship").getByRole("button", { name: "Parallel" }).click();
    await expect(column(page, "Ship")).toContainText(/Sequential.*Needs approval/);
    await dragToPhase(page, "Announce it", "Ship");
    await expect(cardsIn(page, "Ship")).toHaveText([/Announce it/]);
    await expect(forecast).toContainText("Finishes in about11m");
    await moveUpByKeyboard(page, "Write the API", "Write the page");
    await expect(cardsIn(page, "Build")).toHaveText([/Write the API/, /Write the page/]);
  });

  await test.step("links two cards in the graph", async () => {
    await tab(page, "Graph").click();
    await link(page, "Write the API", "Write the page");
    await expect(forecast).toContainText("Finishes in about16m");
  });

  await test.step("starts it, and changes a card that has not run", async () => {
    await page.getByRole("button", { name: "Start", exact: true }).click();
    await expect(node(page, "Write the API").getByRole("img", { name: "Running" })).toBeVisible();
    await expect(node(page, "Write the page").getByRole("img", { name: "Queued" })).toBeVisible();
    await tab(page, "Plan").click();
    await edit("Announce it");
    await page.getByLabel("Done by").selectOption("A shell command");
    await page.getByLabel("Command", { exact: true }).fill("echo It is out.");
    await save();
    muster.release("go");
    await expect(board.status).toHaveText("Needs you");
    await page.getByRole("button", { name: "Approve Ship" }).click();
    await expect(board.status).toHaveText("Done");
    await edit("Announce it");
    await expect(board.section("Handoff")).toContainText("It is out.");
  });
});

test("the watcher follows a swarm through its views, and retries what failed", async ({ board, muster, page }) => {
  const mendable = (title) => ({ title, run: "test -e mended", attempts: 1 });
  const survey = { key: "survey", title: "Survey", run: `echo Counting; ${until("go")}; echo Found three.` };
  await board.open({
    phases: [
      { name: "Look", cards: [survey] },
      { name: "Mend", cards: [mendable("Alpha"), mendable("Bravo"), { title: "Charlie", run: until("never") }] },
    ],
  });
  const phases = page.getByRole("list", { name: "Phases" }).getByRole("listitem");
  const selection = page.getByRole("region", { name: "Selection" });

  await test.step("sees the first phase at work, and what it hands on", async () => {
    await expect(phases).toHaveText([/Look.*0 of 1/, /Mend.*0 of 3/]);
    await expect(board.card("Survey", "Running")).toContainText("Counting");
    await expect(board.cards("Queued")).toHaveCount(3);
    await command(page, "Graph view");
    await expect(arrows(page)).not.toHaveCount(0);
    await clickArrow(page);
    const handoff = page.getByRole("region", { name: "Handoff" });
    await expect(handoff).toContainText("Nothing has been handed off.");
    muster.release("go");
    await expect(handoff).toContainText("Found three.");
    await expect(phases.first()).toContainText("1 of 1");
  });

  await test.step("finds two failures in the timeline of the second", async () => {
    await page.keyboard.press("4");
    await phases.getByRole("button", { name: /Mend/ }).click();
    await expect(lanes(page)).toHaveText([/Attempt 1: failed/, /Attempt 1: failed/, /Attempt 1: running/]);
    await expect(page).toHaveTitle(/^\(2\) /);
  });

  await test.step("filters them on the board, and retries both with the mouse alone", async () => {
    await tab(page, "Board").click();
    await page.getByRole("button", { name: "Select", exact: true }).click();
    await board.card("Alpha").click();
    await expect(selection).toContainText("1 card selected");
    await selection.getByRole("button", { name: "Select all" }).click();
    await expect(selection).toContainText("3 cards selected");
    await page.getByRole("button", { name: "Filter" }).click();
    await page.getByRole("menuitemradio", { name: "Failed" }).click();
    await expect(selection).toHaveText("2 cards selectedRetry 2");
    await expectNoViolationInEitherTheme(page);
    muster.release("mended");
    await selection.getByRole("button", { name: "Retry 2" }).click();
    await expect(page.getByText("No card matches")).toBeVisible();
    await expect(page).not.toHaveTitle(/^\(/);
  });

  await test.step("cancels the one that hangs", async () => {
    await page.goBack();
    await board.card("Charlie").click({ modifiers: ["Shift"] });
    await selection.getByRole("button", { name: "Cancel 1" }).click();
    await page.getByRole("button", { name: "Cancel 1 card" }).click();
    await expect(board.cards("Done")).toHaveCount(3);
  });

  await test.step("reads what happened", async () => {
    await tab(page, "Activity").click();
    const entries = page.getByRole("list", { name: "Activity" }).getByRole("listitem");
    await expect(entries.filter({ hasText: "Alpha" })).toHaveText([
      /is done/,
      /started/,
      /was retried · owner/,
      /failedThe command exited with code 1/,
      /started/,
    ]);
    await page.getByText("Only trouble").click();
    await expect(entries.filter({ has: page.getByRole("button") })).toHaveText([/failed/, /failed/]);
    await entries.getByRole("button", { name: "Bravo" }).click();
    await expect(board.panel).toContainText("Bravo");
  });
});

test.describe(() => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("the reviewer answers and judges from a phone, and the owner merges", async ({
    board,
    model,
    muster,
    page,
    project,
  }) => {
    model.script = inTurns({ calls: [call("ask", { question: "Which currency?" })] }, complete("Prices are in euros."));
    const cards = [agentCard("Choose the currency", { key: "currency" }), { ...cartCard, after: "currency" }];
    const { id } = await muster.api.createSwarm({ plan: { workspace: "worktree", cards }, cwd: project.dir });
    const need = page.getByRole("list", { name: "Needs" });
    const dialog = page.getByRole("dialog");
    const diff = dialog.getByRole("region", { name: "Diff" });

    await test.step("signs in by a link, and answers a question", async () => {
      await page.goto(muster.command("token", "--role", "reviewer", "--name", "dana", "--link").trim());
      await expect(board.status).toBeVisible();
      await page.getByRole("button", { name: "Open the sidebar" }).tap();
      await page.getByRole("link", { name: "Needs you 1" }).tap();
      await expect(page).toHaveTitle(/^\(1\) Needs you/);
      await page.getByLabel("Your answer").fill("Euros.");
      await page.getByRole("button", { name: "Answer" }).tap();
      await expect(need).toContainText(/multiplies each price.*Check passed.*5 files/);
      expect(model.requests.at(-1)?.last).toContain("Euros.");
      await expectNoViolationInEitherTheme(page);
    });

    await test.step("reads the diff, and comments on a line", async () => {
      await need.getByRole("button", { name: "Read the diff" }).tap();
      await expect(diff.locator("ins")).toHaveText(" * item.quantity");
      await diff.getByRole("button", { name: "Comment on src/cart.ts, line 8" }).tap();
      await page.keyboard.type("Round this to cents.");
      await expectNoViolationInEitherTheme(page);
      await diff.getByLabel("Reviewed src/cart.ts").check();
      await diff.getByLabel("Reviewed src/legacy.ts").check();
      await expect(diff).toContainText("A binary file");

      // Five thousand lines lie between these files, and only those in sight are drawn.
      await dialog.getByRole("button", { name: "Files" }).tap();
      await dialog.getByRole("list", { name: "Files" }).getByText("currency.ts").tap();
      await expect(diff.getByText("Renamed from src/util/money.ts")).toBeInViewport();
      expect(await diff.locator("code").count()).toBeLessThan(200);
    });

    await test.step("comes back later, and asks for changes", async () => {
      await page.reload();
      await expect(need).toContainText(/2 of 5 reviewed.*includes 1 line comment/);
      await need.getByLabel("Your feedback").fill("Nearly there.");
      await need.getByRole("button", { name: "Request changes" }).tap();
      // The file that changed again has lost its mark.
      await expect(need).toContainText("1 of 6 reviewed");
      await expect(need).not.toContainText("line comment");
    });

    await test.step("approves, reads the report and signs out", async () => {
      await need.getByRole("button", { name: "Read the diff" }).tap();
      await dialog.getByRole("button", { name: "Approve" }).tap();
      await expect(page.getByText("Nothing needs you")).toBeVisible();
      await page.goto(`${muster.url}/swarm?id=${id}`);
      await tab(page, "Report").tap();
      await expect(page.getByRole("region", { name: "Outcome" })).toContainText("2 of 2 cards done");
      await expect(page.getByRole("button", { name: "Read the diff" })).toBeVisible();
      await expect(page.getByRole("button", { name: /^Merge/ })).toHaveCount(0);
      await page.getByRole("button", { name: "Open the sidebar" }).tap();
      await page.getByRole("button", { name: "Sign out" }).tap();
      await page
        .getByRole("dialog", { name: "Sign this browser out?" })
        .getByRole("button", { name: "Sign out" })
        .tap();
      await expect(page.getByText("This browser is signed out")).toBeVisible();
    });

    await test.step("the owner merges the work, which heeded the comment", async () => {
      await board.visit(`/swarm?id=${id}`);
      await page.getByRole("button", { name: "Merge…" }).tap();
      await dialog.getByRole("button", { name: "Merge", exact: true }).tap();
      await expect(dialog).toBeHidden();
      await expect(page.getByText("Merged into main")).toBeVisible();
      expect(project.git("show", "main:src/told.txt")).toMatch(
        /Nearly there\.[\s>]+src\/cart\.ts, line 8:[\s>]+return items\.reduce.*[\s>]+Round this to cents\./,
      );
    });
  });
});
