import { readFile } from "node:fs/promises";
import type { Locator } from "@playwright/test";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { until } from "./support/muster";
import { expect, test } from "./support/test";

function post(path: string, body: object): string {
  const headers = '{ authorization: "Bearer " + process.env.MUSTER_TOKEN, "content-type": "application/json" }';
  const request = `{ method: "POST", headers: ${headers}, body: ${JSON.stringify(JSON.stringify(body))} }`;
  return `node -e 'fetch(process.env.MUSTER_URL + "${path}", ${request})'`;
}

async function downloadBy(button: Locator): Promise<[name: string, text: string]> {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return [download.suggestedFilename(), await readFile(await download.path(), "utf8")];
}

test("a card's panel shows messages both ways with their state, and the shared notes", async ({
  board,
  muster,
  page,
}) => {
  const ask = post("/api/messages", { to: "ui", text: "Is this shape right?", artifact: "shape.txt" });
  const reply = post("/api/messages", { to: "api", text: "It is." });
  const swarm = await board.open({
    topology: "hybrid",
    cards: [
      { key: "api", title: "API", run: `echo square > shape.txt; ${ask}; ${until("end")}` },
      { key: "ui", title: "UI", run: `${until("read")}; ${post("/api/messages/read", {})}; ${reply}` },
    ],
  });
  await board.card("API", "Running").click();
  const messages = board.section("Messages").getByRole("listitem");
  await expect(messages).toHaveText([/^Toui.*QueuedIs this shape right/]);
  muster.release("read");
  await expect(messages).toHaveText([/Delivered/, /^Fromui.*QueuedIt is/]);
  muster.release("end");
  await expect(messages.last()).toContainText("Undeliverable");
  expect(await downloadBy(messages.getByRole("button", { name: "shape.txt" }))).toEqual(["shape.txt", "square\n"]);

  await page.getByLabel("Your note").fill("Prices are in cents.");
  await page.getByRole("button", { name: "Add the note" }).click();
  await expect(board.section("Shared notes").getByRole("listitem")).toContainText("Prices are in cents.");
  expect((await muster.api.listNotes({ id: swarm.id })).notes).toHaveLength(1);
  await expectNoViolationInEitherTheme(page);
});

test("files are attached, downloaded and removed, and an artifact is downloaded", async ({ board, page }) => {
  const run = `echo found > report.txt; echo '{"summary": "Done.", "artifacts": ["report.txt"]}' > "$MUSTER_HANDOFF"`;
  await board.open({ cards: [{ title: "Study", run }] }, { draft: true });
  await board.card("Study").click();
  const attachments = board.section("Attachments");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    attachments.getByText("Attach files").click(),
  ]);
  await chooser.setFiles(
    ["brief.txt", "old.txt"].map((name) => ({ name, mimeType: "text/plain", buffer: Buffer.from("é") })),
  );
  expect(await downloadBy(attachments.getByText("brief.txt"))).toEqual(["brief.txt", "é"]);
  await attachments.getByRole("button", { name: "Remove old.txt" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(attachments.getByRole("listitem")).toHaveText([/^brief.txt2 B/]);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(attachments.getByRole("listitem")).toHaveText([/^brief.txt/, /^old.txt/]);

  await page.getByRole("button", { name: "Start" }).click();
  expect(await downloadBy(board.section("Handoff").getByText("report.txt"))).toEqual(["report.txt", "found\n"]);
});
