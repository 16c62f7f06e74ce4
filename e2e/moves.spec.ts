import { until } from "./support/muster";
import { expect, test } from "./support/test";
import { holdBack } from "./support/views";

test("cards move on their events while the fetch is held back, and say nothing stale", async ({
  board,
  muster,
  page,
}) => {
  const { cards } = await board.open({
    cards: [
      { key: "checked", title: "Checked", run: "echo Written.", check: until("go") },
      { title: "Follower", run: until("never"), after: "checked" },
      { title: "Doomed", run: `${until("go")}; exit 3` },
      { title: "Mended", run: "test -e go" },
    ],
  });
  await expect(board.card("Checked", "Running")).toContainText("Checking");
  await expect(board.card("Mended", "Needs you")).toContainText("exited with code 1");

  const letThrough = await holdBack(page, /\/update\?/);
  muster.release("go");
  await muster.api.retryCard({ id: cards[3].id });

  await expect(board.card("Follower", "Running")).not.toContainText("Waits");
  await expect(board.card("Doomed", "Needs you")).toContainText("exited with code 3");
  await expect(board.card("Checked", "Done")).not.toContainText(/Unverified|Verified/);
  await expect(board.card("Mended", "Done")).toContainText("attempt 2");
  await expect(board.card("Mended", "Done")).not.toContainText("exited");

  letThrough();
  await expect(board.card("Checked", "Done")).toContainText(/Verified.*Written/);
  await expect(board.cards("Running")).toHaveText([/Follower/]);
});
