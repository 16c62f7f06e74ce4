import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { expect, test } from "./support/test";

const card = (key: string, more = {}) => ({ key, title: `Do ${key}`, run: `echo Result of ${key}.`, ...more });

test("handoffs are read in order and live, with names that jump, a search, and only the start of a large one", async ({
  board,
  muster,
  page,
}) => {
  const large = join(muster.dir, "large.json");
  const summary = `${"A long line.\n".repeat(200_000)}The needle.`;
  writeFileSync(large, JSON.stringify({ summary, data: { pages: 7 } }));
  const survey = [
    card("a", { run: "echo '**Bold** ![x](http://127.0.0.1:1/x.png)'", check: "true" }),
    card("b", { run: `${until("go")}; echo Came late.` }),
    card("bad", { run: "exit 1", attempts: 1 }),
    card("large", { run: `cp '${large}' "$MUSTER_HANDOFF"` }),
  ];
  const later = Array.from({ length: 200 }, (_, index) => card(`later${index}`, { after: ["sum"] }));
  const phases = [
    { name: "Survey", onFailure: "continue", cards: survey },
    { name: "Sum", cards: [card("sum")] },
    { name: "Later", approve: true, cards: [...later, card("last", { after: ["a"] })] },
  ];
  await board.open({ phases });
  await page.keyboard.press("8");
  const entry = (key: string) => page.getByRole("article", { name: `Do ${key}`, exact: true });
  const name = (key: string, name: string) => entry(key).getByRole("button", { name });
  await expect(entry("a")).toContainText(/Verified.*Bold \[image: x\]/);
  await expect(entry("b")).toContainText("Still to come.");
  muster.release("go");
  await expect(entry("b")).toContainText(/Came late\.To.*Do sum/);
  await expect(entry("bad")).toContainText(/Nothing flowed\..*Its error went to.*Do sum/);
  await expect(entry("large")).toContainText(/Pages7This is only its start/);
  await expectNoViolationInEitherTheme(page);

  await name("a", "Do last").click();
  await expect(name("last", "Do last")).toBeFocused();
  await expect(entry("last")).toBeInViewport();
  expect(await page.getByRole("article").count()).toBeLessThan(40);

  await page.setViewportSize({ width: 390, height: 844 });
  await page.keyboard.press("/");
  await page.keyboard.type("needle");
  await expect(page.getByRole("article")).toHaveText([/Do large/]);
  await name("large", "Do sum").click();
  await expect(entry("sum")).toContainText("200 of the 201 in Later");

  await page.getByRole("list", { name: "Phases" }).getByRole("button", { name: /Sum/ }).click();
  await expect(page.getByRole("article")).toHaveCount(1);
  await name("sum", "Do a").click();
  await expect(name("a", "Do a")).toBeFocused();
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await expect(board.section("Handoff")).toContainText("Came late.");
});
