import { call, complete, inTurns } from "../test/support/model-server";
import { agentCard, test } from "./support/agents";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { expect } from "./support/test";

test("an agent is watched, steered and answered, and its runs read as one", async ({ board, model, muster, page }) => {
  model.script = inTurns(
    {
      thought: "Look first.\nThen decide.",
      text: "I will **look around**. ![beacon](http://127.0.0.1/beacon.png)",
      calls: [call("read", { path: "absent.txt" }), call("shell", { command: `${until("go")}; expr 6000 + 42` })],
      usage: { input: 4000, output: 200, cached: 3000 },
    },
    { calls: [call("ask", { question: "Which **region**?" })] },
    ({ last }) => complete(`Heard: ${last}`),
  );
  await board.open({ cards: [agentCard("Deploy")] });
  await board.card("Deploy", "Running").click();

  const log = board.panel.getByRole("log");
  const shell = log.getByRole("group").filter({ hasText: "while" });
  await expect(shell.getByRole("img", { name: "Running" })).toBeVisible();
  await expect(log.getByRole("group").filter({ hasText: "absent.txt" }).getByRole("img")).toHaveAccessibleName(
    "Failed",
  );
  await expect(log.locator("strong")).toHaveText("look around");
  await expect(log.locator("img")).toHaveCount(0);
  await expect(log).not.toContainText("Then decide.");
  await expect(board.panel).toContainText("4.2K tokens (3K cached) · $0.02");

  const message = page.getByLabel("Message to the agent");
  await message.fill("Use staging.");
  await page.reload();
  await expect(message).toHaveValue("Use staging.");
  await message.press("ControlOrMeta+Enter");
  await expect(message).toHaveValue("");
  await message.fill("Half a thought");
  muster.release("go");
  await expect(log).toContainText("From youUse staging.");
  await expect(shell.getByRole("img")).toHaveAccessibleName("Done");
  await shell.getByRole("img").click();
  await expect(shell).toContainText("6042");
  await expect(board.section("Question")).toContainText("Which region?");
  await expectNoViolationInEitherTheme(page);

  await board.panel.getByLabel("Your answer").fill("Europe.");
  await board.panel.getByRole("button", { name: "Answer" }).click();
  await expect(board.section("Handoff")).toContainText("Europe.");
  await expect(log).toContainText(/Use staging.*Waited for you, and carried on.*Europe.*Complete the card/s);
  await expect(board.section("Attempts").getByRole("listitem")).toHaveCount(1);
  await expect(message).toHaveValue("Half a thought");
  await expect(board.panel.getByRole("button", { name: "Send" })).toBeDisabled();
});

test("a fallback is marked, and Stop cuts a call short", async ({ board, model }) => {
  model.script = (request) =>
    request.model === "large" ? { status: 404 } : { calls: [call("shell", { command: `echo }\n${until("never")}` })] };
  await board.open({ cards: [agentCard("Endure")] });
  await expect(board.card("Endure", "Running")).toContainText("agentfallback");

  await expect(board.card("Endure")).toContainText("echo }: }");

  await board.card("Endure").click();
  await expect(board.panel).toContainText("local/smallfallback");
  await expect(board.panel.getByRole("log").getByRole("img", { name: "Running" })).toBeVisible();
  await board.panel.getByRole("form", { name: "Steer" }).getByRole("button", { name: "Stop" }).click();
  await expect(board.card("Endure", "Done")).toBeVisible();
  await expect(board.panel.getByRole("log").getByRole("img", { name: "Running" })).toBeHidden();
});
