import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { complete } from "../test/support/model-server";
import { test } from "./support/agents";
import { expectNoViolationInEitherTheme } from "./support/axe";
import type { Muster } from "./support/muster";
import { expect } from "./support/test";

const textOfConfig = async (muster: Muster) => readFileSync((await muster.api.getConfig({})).path, "utf8");

const configWith = (url: string) => `# Mine.
endpoints:
  local: { url: "${url}" } # Under the desk.
defaults:
  fallback: [local/small]
profiles:
  # Writes.
  writer:
    model: local/large
`;

test.use({ config: "" });

test("the guide leads from no config to a first card, by way of a fault", async ({ board, model, muster, page }) => {
  model.script = () => complete("Hello from the model.");
  await board.visit("/");
  await page.getByRole("button", { name: "Set up an agent" }).click();
  await page.getByRole("radio", { name: /^local/ }).check();
  await page.getByLabel("Address", { exact: true }).fill(model.url);
  await page.getByLabel("Model", { exact: true }).fill("larg");
  await expectNoViolationInEitherTheme(page);
  await page.getByRole("button", { name: "Write the config" }).click();
  await expect(page.getByText('Did you mean "large"?')).toBeVisible();
  await expectNoViolationInEitherTheme(page);

  await page.getByRole("button", { name: "Edit the profile" }).click();
  await page.getByLabel("Model", { exact: true }).fill("local/large");
  await page.getByRole("button", { name: "Save profile" }).click();
  await expect(page.getByText("All is well")).toBeVisible();
  await page.getByRole("button", { name: "Edit the endpoint" }).click();
  await expect(page.getByRole("dialog")).toContainText("marked as free");
  await page.getByRole("button", { name: "Add a model" }).click();
  for (const [label, value] of Object.entries({ Model: "large", "Input $": "2", "Output $": "8" }))
    await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByRole("button", { name: "Save endpoint" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect((await muster.api.listProfiles({})).profiles[0]?.models[0]?.price).toMatchObject({ input: 2, output: 8 });
  await page.getByRole("button", { name: "Run the card" }).click();
  await expect(board.panel).toContainText("Hello from the model.");
  expect(await textOfConfig(muster)).toContain("## Muster's config.");
});

test("profiles and endpoints are added, tested, edited and removed", async ({ board, model, muster, page }) => {
  muster.configure(configWith(model.url));
  await board.visit("/profiles");
  const dialog = page.getByRole("dialog");
  const choose = async (name: string, item: string) => {
    await page.getByRole("button", { name: `More for ${name}` }).click();
    await page.getByRole("menuitem", { name: item }).click();
  };
  await expect(page.getByRole("list", { name: "Fallback chain" }).getByRole("listitem")).toHaveText([
    "local/large",
    "local/small",
  ]);
  await page.getByRole("button", { name: "Test writer" }).click();
  await expect(page.getByRole("article")).toContainText("local/small: the endpoint answers");
  await page.getByRole("button", { name: "Test local" }).click();
  await expect(page.getByRole("list", { name: "Endpoints" })).toContainText("2 models: large and small");
  await expectNoViolationInEitherTheme(page);

  await page.getByRole("button", { name: "New endpoint" }).click();
  await dialog.getByLabel("Name").fill("spare");
  await dialog.getByRole("button", { name: "Save endpoint" }).click();
  await expect(dialog.getByRole("alert")).toContainText("Give it an “Address”");
  await expectNoViolationInEitherTheme(page);
  await dialog.getByLabel("Address").fill(model.url);
  await dialog.getByRole("button", { name: "Save endpoint" }).click();

  await page.getByRole("button", { name: "New profile" }).click();
  await dialog.getByLabel("Name").fill("coder");
  await dialog.getByLabel("Model", { exact: true }).fill("spare/large");
  await dialog.getByLabel("Write files").check();
  await dialog.getByText("More settings").click();
  await dialog.getByLabel("Tokens for each card").fill("9000");
  await expectNoViolationInEitherTheme(page);
  await dialog.getByRole("button", { name: "Save profile" }).click();
  await expect(dialog).toBeHidden();
  expect((await muster.api.listProfiles({})).profiles[1]).toMatchObject({
    tools: ["read", "write"],
    budgetTokens: 9000,
  });

  await choose("spare", "Remove");
  await expect(dialog.getByRole("alert")).toContainText("the profile “coder”");
  await expect(dialog.getByRole("button", { name: "Remove" })).toBeDisabled();
  await page.keyboard.press("Escape");
  await muster.api.savePlan({ name: "audit", plan: { cards: [{ prompt: "Audit.", profile: "coder" }] } });
  await muster.api.saveSchedule({ name: "yearly", plan: "audit", cron: "@yearly", timeZone: "UTC" });
  await choose("coder", "Remove");
  await expect(dialog.getByRole("listitem")).toHaveText(["the schedule “yearly”", "the saved plan “audit”"]);
  await dialog.getByRole("button", { name: "Remove anyway" }).click();
  await expect(dialog).toBeHidden();
  await choose("spare", "Remove");
  await dialog.getByRole("button", { name: "Remove" }).click();
  await expect(dialog).toBeHidden();
  expect(await textOfConfig(muster)).toBe(configWith(model.url));

  await choose("writer", "Edit");
  await dialog.getByLabel("Description").fill("Drafts documents.");
  const meanwhile = `${configWith(model.url)}    attempts: 5\n`;
  muster.configure(meanwhile);
  await dialog.getByRole("button", { name: "Save profile" }).click();
  await expect(dialog.getByRole("alert")).toContainText("The config changed meanwhile");
  await dialog.getByRole("button", { name: "Save profile" }).click();
  await expect(page.getByRole("article")).toContainText("Drafts documents.");
  expect(await textOfConfig(muster)).toBe(`${meanwhile}    description: Drafts documents.\n`);

  await board.visit("/settings/schedules");
  await expect(page.getByRole("list", { name: "Schedules" })).toContainText('No profile "coder"');
  muster.configure(`${meanwhile}  coder: { command: "true" }\n`);
  await expect(page.getByText("It cannot start")).toBeHidden();
});

test("each kind of profile is saved from its form, and so are an endpoint's prices", async ({
  board,
  model,
  muster,
  page,
}) => {
  muster.configure(configWith(model.url));
  await board.visit("/profiles");
  const dialog = page.getByRole("dialog");
  async function add(name: string, kind: string, fields: Record<string, string>) {
    await page.getByRole("button", { name: "New profile" }).click();
    await dialog.getByLabel("Name", { exact: true }).fill(name);
    await dialog.getByLabel("Done by").selectOption(kind);
    await dialog.getByText("More settings").click();
    for (const [label, value] of Object.entries(fields)) {
      const control = dialog.getByLabel(new RegExp(`^${label}`)).first();
      await ((await control.evaluate(({ tagName }) => tagName === "SELECT"))
        ? control.selectOption(value)
        : control.fill(value));
    }
    await dialog.getByRole("button", { name: "Save profile" }).click();
    await expect(dialog).toBeHidden();
    // Its card arrives a moment later, and moves all that is below it.
    await expect(page.getByRole("heading", { name, exact: true })).toBeVisible();
  }
  writeFileSync(join(muster.dir, "persona.md"), "Be brief.");
  const promptFile = join(muster.dir, "persona.md");
  await add("lint", "command", { Command: "npm run lint", "Longest silence": "2m" });
  await add("remote", "external", { Lease: "90s", "Delegates to": "lint", "Its children run": "true" });
  await add("listed", "acp", { Program: "codex", Permissions: "edits", "File with its prompt": promptFile });
  await add("own", "acp", { Program: "", "Program and its arguments": "my-agent\n--acp" });
  expect((await muster.api.getConfig({})).profiles.slice(1).map(({ settings }) => settings)).toEqual([
    { command: "npm run lint", stall: "2m" },
    { external: true, lease: "90s", delegates: ["lint"], delegation: { sequential: true } },
    { agent: "codex", permissions: "edits", promptFile },
    { acp: ["my-agent", "--acp"] },
  ]);

  await page.getByRole("button", { name: "More for local" }).click();
  await page.getByRole("menuitem", { name: "Edit" }).click();
  await dialog.getByRole("button", { name: "Add a model" }).click();
  const fields = { Model: "large-4.1", "Input $": "2.5", Context: "8000", "Longest silence": "10m" };
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label, { exact: true }).fill(value);
  await dialog.getByRole("button", { name: "Save endpoint" }).click();
  await expect(dialog.getByRole("alert")).toContainText("“Output” is missing");
  await expectNoViolationInEitherTheme(page);
  await dialog.getByLabel("Output $").fill("10");
  const small = { input: 1, output: 2 };
  await muster.api.editEndpoint({
    version: (await muster.api.getConfig({})).version,
    name: "local",
    set: { prices: { small } },
  });
  await dialog.getByRole("button", { name: "Save endpoint" }).click();
  await expect(dialog.getByRole("alert")).toContainText("The config changed meanwhile");
  await dialog.getByRole("button", { name: "Save endpoint" }).click();
  await expect(dialog).toBeHidden();
  expect((await muster.api.getConfig({})).endpoints[0]?.settings).toEqual({
    url: model.url,
    timeout: "10m",
    prices: { small, "large-4.1": { input: 2.5, output: 10 } },
    models: { "large-4.1": { context: 8000 } },
  });
});

test("the limits, delegation and a board are changed under Settings", async ({ board, model, muster, page }) => {
  muster.configure(configWith(model.url));
  await board.visit("/settings/limits");
  await page.getByRole("button", { name: "Change limits" }).click();
  await page.getByLabel("Workers").fill("3");
  await expectNoViolationInEitherTheme(page);
  await page.getByRole("button", { name: "Save limits" }).click();
  await expect(page.getByRole("main").getByRole("definition").first()).toHaveText("3");
  expect((await muster.api.getStatus({})).workers.limit).toBe(3);
  await page.getByRole("button", { name: "Change delegation" }).click();
  await page.getByLabel("Depth").fill("1");
  await page.getByLabel("Children run").selectOption("One at a time");
  await page.getByRole("button", { name: "Save delegation" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await textOfConfig(muster)).toContain("delegation:\n  maxDepth: 1\n  sequential: true\n");

  await page.getByRole("link", { name: "Boards" }).click();
  await page.getByRole("button", { name: "Edit default" }).click();
  await page.getByLabel("Directory").fill("nowhere");
  await page.getByLabel("Usual profile").selectOption("writer");
  await page.getByRole("button", { name: "Save board" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText('no directory "nowhere"');
  await page.getByLabel("Directory").fill(muster.dir);
  await page.getByRole("button", { name: "Save board" }).click();
  await expect(page.getByRole("list", { name: "Boards" })).toContainText(`writer${muster.dir}`);
  await expectNoViolationInEitherTheme(page);
});

test("a reviewer reads the profiles, and is offered no set-up", async ({ model, muster, page }) => {
  await page.goto(muster.command("token", "--role", "reviewer", "--name", "dana", "--link").trim());
  await expect(page.getByText("Signed in as dana")).toBeVisible();
  await page.getByRole("link", { name: "Profiles" }).click();
  await expect(page.getByText("No profiles yet")).toBeVisible();
  await expect(page.getByRole("main").getByRole("button")).toHaveCount(0);
  muster.configure(configWith(model.url));
  await expect(page.getByRole("list", { name: "Fallback chain" })).toBeVisible();
  await expect(page.getByRole("main").getByRole("button")).toHaveCount(0);
  for (const path of ["/setup", "/settings/limits", "/settings/boards"]) {
    await page.goto(muster.url + path);
    await expect(page.getByText("Your token does not reach it.")).toBeVisible();
  }
});
