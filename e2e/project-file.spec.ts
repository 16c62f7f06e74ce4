import { repositoryIn } from "../test/support/repository";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { expect, test } from "./support/test";

const PROJECT = `setup: touch installed
check: test -e installed
profile: coder
profiles:
  coder:
    description: Writes the code.
    command: echo done > done.txt
    env: [NPM_TOKEN]
`;

test.use({ config: "profiles: { mine: { command: 'true' } }" });

test("a start waits for the owner to trust the project file, and the Profiles page shows how it stands", async ({
  board,
  page,
  muster,
}) => {
  const repo = repositoryIn(muster.dir, { "muster.yaml": PROJECT, ".gitignore": "installed\n" });
  await muster.api.changeBoard({ name: "default", dir: repo.dir });
  const asking = page.getByRole("dialog", { name: /^Trust / });

  await board.visit("/");
  await page.getByRole("button", { name: "Paste a plan" }).click();
  await page.getByRole("textbox", { name: "Plan" }).fill("cards: [{ prompt: Go. }]");
  const start = page.getByRole("button", { name: /^Start/ });
  await start.click();
  await asking.getByRole("button", { name: "Close" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("is not trusted yet");

  await start.click();
  await expect(asking).toContainText("+setup: touch installed");
  await expect(asking).toContainText('The profile "coder" gets your NPM_TOKEN.');
  await expectNoViolationInEitherTheme(page);
  await asking.getByRole("button", { name: "Trust and go on" }).click();
  await expect(board.cards("Done")).toHaveCount(1);

  repo.write("muster.yaml", PROJECT.replace("touch installed", "touch installed twice"));
  await board.visit("/profiles");
  const profile = (name: string) => page.getByRole("article").filter({ has: page.getByRole("heading", { name }) });
  await expect(profile("coder")).toContainText("From muster.yaml");
  await expect(profile("coder").getByRole("button")).toHaveCount(0);
  await expect(profile("mine")).not.toContainText("muster.yaml");
  await expect(page.getByText("The project file has changed since it was trusted")).toBeVisible();
  await expectNoViolationInEitherTheme(page);

  await page.getByRole("button", { name: "Review" }).click();
  await expect(asking).toContainText("-setup: touch installed");
  repo.write("muster.yaml", PROJECT.replace("touch installed", "touch unseen"));
  await asking.getByRole("button", { name: "Trust" }).click();
  await expect(asking.getByRole("alert")).toContainText("has changed since it was shown");
  await expect(asking).toContainText("+setup: touch unseen");
  await asking.getByRole("button", { name: "Trust" }).click();
  await expect(page.getByText("The project file is trusted")).toBeVisible();
});
