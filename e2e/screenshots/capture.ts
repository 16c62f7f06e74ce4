import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "../support/muster";
import { expect, test } from "../support/test";

const read = (name: string) => readFileSync(join(import.meta.dirname, name), "utf8");
const image = (name: string) => ({ path: join(REPOSITORY, "docs/images", name) });

test.use({ config: read("config.yaml") });

test("photograph an audit of this repository in mid-flight", async ({ board, muster, page }) => {
  for (const folder of ["lib", "components"])
    cpSync(join(REPOSITORY, folder), join(muster.dir, folder), { recursive: true });
  cpSync(join(import.meta.dirname, "rank.js"), join(muster.dir, "rank.mjs"));
  const { id } = await board.open(read("audit.yaml"));
  const card = { key: "ui", title: "Review the shared controls", profile: "reader", phase: "Review" };
  await muster.api.addCard({ id, card, draft: true });

  await expect(board.cards("Running")).toHaveText([/Read .*[3-9]s/, /Read /, /Read /]);
  await page.screenshot(image("board.png"));

  await board.card("Find the largest files").click();
  await expect(board.section("Inputs")).toContainText("scheduler");
  await page.screenshot(image("card.png"));
});
