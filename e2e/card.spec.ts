import { until } from "./support/muster";
import { expect, test } from "./support/test";

test("output arrives live, without colour codes, and becomes the next card's input", async ({ board, muster }) => {
  const run = `printf '\\033[32mone\\033[0m\\n'; ${until("more")}; echo two; ${until("end")}; echo three`;
  await board.open({
    cards: [
      { key: "talk", title: "Talk", run },
      { title: "Listen", run: "true", after: "talk" },
    ],
  });

  await board.card("Talk", "Running").click();
  const log = board.panel.getByRole("log");
  await expect(log).toHaveText("one");
  muster.release("more");
  await expect(log).toHaveText("one two");
  await expect(board.card("Talk")).toContainText("two");
  muster.release("end");
  await expect(log).toHaveText("one two three");
  await expect(board.section("Handoff")).toContainText("one\ntwo\nthree", { useInnerText: true });

  await board.section("Hands off to").getByText("Listen").click();
  await board.section("Inputs").getByText("talk").click();
  await expect(board.section("Inputs")).toContainText("three");
});

test("long output follows its end, and can be read from the start", async ({ board }) => {
  await board.open({ cards: [{ title: "Count", run: `seq -f 'line %g of a long story' 20000; ${until("end")}` }] });
  await board.card("Count", "Running").click();

  const log = board.panel.getByRole("log");
  await expect(log).toContainText("line 20000 of");
  await expect(log).not.toContainText("line 1 of");
  await expect.poll(() => log.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight)).toBeLessThan(5);

  await board.panel.getByRole("button", { name: "Read from the start" }).click();
  await expect(log).toContainText("line 1 of");
  await board.panel.getByRole("button", { name: "Later" }).click();
  await expect(log).not.toContainText("line 1 of");
});

test("a waiting card leads to the failure that holds it, and one retry revives both", async ({ board, muster }) => {
  await board.open({
    cards: [
      { key: "build", title: "Build", run: "test -e fixed || { echo 'no such header' >&2; exit 1; }; echo built" },
      { title: "Ship", run: "true", after: "build" },
    ],
  });
  await expect(board.status).toHaveText("Failed");
  await board.card("Build", "Needs you").hover();
  await expect(board.card("Ship")).toContainText("Comes after");

  await board.card("Ship", "Queued").click();
  await board.panel.getByRole("button", { name: "Open the card that holds it up" }).click();
  await expect(board.section("Error")).toContainText("no such header");

  muster.release("fixed");
  await board.panel.getByRole("button", { name: "Retry" }).click();
  await expect(board.status).toHaveText("Done");
  await expect(board.section("Output")).toContainText("built");
  await board.section("Attempts").getByText("Attempt 1").click();
  await expect(board.section("Output")).toContainText("no such header");
});

test("removing a prerequisite lets a card start", async ({ board }) => {
  await board.open({
    cards: [
      { key: "slow", title: "Slow", run: until("never") },
      { title: "Eager", run: "true", after: "slow" },
    ],
  });
  await board.card("Eager", "Queued").click();
  await board.panel.getByRole("button", { name: "Stop waiting for slow" }).click();
  await expect(board.section("Handoff")).toBeVisible();
});

test("hostile output stays text, and loads nothing", async ({ board, muster, page }) => {
  const summary = [
    "# Report",
    "<script>document.title = 'owned'</script>",
    `<img src="${muster.url}/raw.png" onerror="document.title = 'owned'">`,
    `![beacon](${muster.url}/beacon.png) [click me](javascript:document.title='owned')`,
  ].join("\n\n");
  const handoff = JSON.stringify({ summary, data: { riskLevel: "<b>high</b>" }, artifacts: ["notes.txt"] });
  const run = `touch notes.txt; tee "$MUSTER_HANDOFF" <<'END'\n${handoff}\nEND`;
  await board.open({ cards: [{ title: "<i>Hostile</i>", run }] });

  await board.card("<i>Hostile</i>", "Done").click();
  const shown = board.section("Handoff");
  await expect(shown.getByRole("heading", { name: "Report" })).toBeVisible();
  await expect(shown).toContainText("<script>document.title = 'owned'</script>");
  await expect(shown).toContainText("Risk level<b>high</b>");
  await expect(shown.getByRole("button", { name: "notes.txt" })).toBeVisible();
  await expect(board.panel.getByRole("log")).toContainText("<img src=");
  await expect(board.panel.locator("img, script, a, b, i")).toHaveCount(0);
  await expect(page).not.toHaveTitle("owned");
});
