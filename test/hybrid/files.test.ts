import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { SIZES } from "../../lib/board/limits";
import { withAgent } from "../support/agents";
import { complete, inTurns } from "../support/model-server";
import { FORBIDDEN } from "../support/tokens";
import { claimable, hybrid, use } from "./support";

const file = (name, content = "text") => ({ name, content: Buffer.from(content).toString("base64") });
const centralized = (...cards) => ({ ...hybrid(...cards), topology: "centralized" });

/** Runs one agent card that has these attachments. */
async function runWith(files, script) {
  const board = await withAgent(script);
  const swarm = await board.start(centralized("a"), { draft: true });
  const { id } = swarm.cards[0];
  for (const each of files) await board.api.attachFile({ id, ...each });
  await board.api.commentCard({ id, text: "Mind the totals." });
  await board.api.startSwarm({ id: swarm.id });
  return Object.assign(board, { card: await board.rested({ id }) });
}

describe("an attachment", () => {
  test("reaches the briefing with the comments, and an agent with no file tools reads it", async () => {
    const script = inTurns(use("read_artifact", { path: "Q3_sales.csv" }), ({ last }) => complete(last));
    const { card, model } = await runWith([file("Q3 sales.csv", "north,12")], script);
    expect(model.requests[0].briefing).toContain(`- "Q3 sales.csv": ${card.attachments[0].path}`);
    expect(model.requests[0].briefing).toContain("A comment from the owner:\n> Mind the totals.");
    expect(JSON.stringify(model.requests[0].body)).not.toContain("newly attached");
    expect(card.handoff.summary).toBe("north,12");
  });

  test("that answers an agent's question reaches the conversation that it resumes", async () => {
    const read = ({ body }) => complete(JSON.stringify(body.messages));
    const board = await runWith([file("old.txt")], inTurns(use("ask", { question: "Where is the log?" }), read));
    const { id } = board.card;
    await board.api.attachFile({ id, ...file("server.log") });
    await board.api.answerCard({ id, text: "Attached." });
    const { handoff } = await board.rested({ id });
    expect(handoff.summary.match(/\\"(old\.txt|server\.log)/g)).toEqual(['\\"old.txt', '\\"server.log']);
  });

  test("that is removed leaves the briefing, and the disk once it is erased", async () => {
    const board = await claimable(centralized("a"));
    const id = board.idOf("a");
    const [{ id: attachment, path }] = (await board.api.attachFile({ id, ...file("a.txt") })).attachments;
    expect((await board.api.removeAttachment({ id, attachment })).attachments).toEqual([]);
    expect((await board.next()).briefing.attachments).toBeUndefined();
    await board.api.eraseFromTrash({ entry: attachment });
    expect(existsSync(path)).toBe(false);
    await expect(board.api.removeAttachment({ id, attachment })).rejects.toMatchObject({ code: "not_found" });
  });

  test("is refused if it is damaged, too large, one too many, or an agent's", async () => {
    const board = await claimable(centralized("a"));
    const attach = (input, api = board.api) => api.attachFile({ id: board.idOf("a"), ...input });
    await expect(attach({ name: "a", content: "not base64!" })).rejects.toThrow("base64");
    await expect(attach(file("a", Buffer.alloc(SIZES.attachmentBytes + 1)))).rejects.toThrow("larger than 25 MB");
    await expect(attach(file("a"), (await board.as("agent")).api)).rejects.toMatchObject(FORBIDDEN);
    await Promise.allSettled(Array.from({ length: SIZES.attachmentsPerCard + 2 }, () => attach(file("a"))));
    expect((await board.card("a")).attachments).toHaveLength(SIZES.attachmentsPerCard);
    await expect(attach(file("a"))).rejects.toThrow("Remove one");
  });
});

describe("a download", () => {
  const get = ({ server }, path) => fetch(server.url + path, { headers: { Authorization: `Bearer ${server.token}` } });

  function nameIn(response) {
    const header = response.headers.get("Content-Disposition");
    const [, exact] = /^attachment; filename="[\w .-]+"; filename\*=UTF-8''([\w%.!~-]+)$/.exec(header);
    return decodeURIComponent(exact);
  }

  test.each(['a"; filename="b.exe', "../../up.html", "отчёт 📈 (it's 100%*).csv", "..", "half \ud83d.txt"])(
    "of an attachment named %j is saved under that name, and never shown",
    async (name) => {
      const board = await claimable(centralized("a"));
      const [id, bytes] = [board.idOf("a"), Buffer.from([0, 255, 60, 10])];
      const [attachment] = (await board.api.attachFile({ id, ...file(name, bytes) })).attachments;
      expect(dirname(attachment.path)).toBe(board.home.attachment(attachment.id));
      const response = await get(board, `/api/cards/${id}/attachments/${attachment.id}`);
      expect([nameIn(response), response.headers.get("Content-Type")]).toEqual([
        attachment.name,
        "application/octet-stream",
      ]);
      expect(attachment.name.replace(/\ufffd+/, "\ufffd")).toBe(name.toWellFormed());
      expect(Buffer.from(await response.arrayBuffer())).toEqual(bytes);
    },
  );

  test("of an artifact keeps a line break in its name out of the headers", async () => {
    const board = await claimable(centralized("a"));
    const name = "r\r\nSet-Cookie: a=b.txt";
    board.write(name, "");
    await (await board.next()).finish({ artifacts: [name] });
    const response = await get(board, `/api/cards/${board.idOf("a")}/artifacts/0`);
    expect([nameIn(response), response.headers.get("Set-Cookie"), await response.text()]).toEqual([name, null, ""]);
  });

  test("is for people and for the cards that come after, and says what is missing", async () => {
    const board = await claimable(centralized("a", "other", { key: "b", after: "a", priority: -1 }));
    const [a, other] = [await board.next(), await board.next()];
    board.write("r.md", "result");
    await a.finish({ artifacts: ["r.md"] });
    const b = await board.next();
    const download = (api, index = 0) => api.downloadArtifact({ id: board.idOf("a"), index });
    expect(await (await download(b)).text()).toBe("result");
    await expect(download(other)).rejects.toMatchObject(FORBIDDEN);
    await expect(download(board.api, 1)).rejects.toThrow("has 1 artifact");
    rmSync(b.briefing.inputs[0].artifacts[0]);
    await expect(download(board.api)).rejects.toThrow("no longer in Muster's home");
  });
});

describe("read_artifact", () => {
  test.each([
    ["UTF-8", (text) => text],
    ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("reads a long file in %s a page at a time, and splits no character", async (_, encode) => {
    const text = "né📈".repeat(7000);
    const more = /\n\[.* Go on with offset (\d+)\.\]$/;
    const script = ({ turn, last }) => {
      const offset = turn === 0 ? "0" : more.exec(last)?.[1];
      return offset ? use("read_artifact", { path: "long.txt", offset: Number(offset) }) : complete("Read.");
    };
    const { model } = await runWith([file("long.txt", encode(text))], script);
    const pages = model.requests.slice(1).map(({ last }) => last.replace(more, ""));
    expect([pages.length > 1, pages.join("") === text]).toEqual([true, true]);
  });

  test("reads an input's file, and nothing that the card was not handed", async () => {
    const paths = ["report.md", "image.png", "private.txt"];
    const script = ({ turn }) => (paths[turn] ? use("read_artifact", { path: paths[turn] }) : complete("Read."));
    const board = await withAgent(script);
    for (const [name, content] of Object.entries({ "report.md": "found", "image.png": "\0\0", "private.txt": "mine" }))
      writeFileSync(join(board.dir, name), content);
    const up = { key: "up", run: `echo '{"artifacts":["report.md","image.png"]}' > "$MUSTER_HANDOFF"` };
    const { cards } = await board.run({ cards: [up, { prompt: "Go.", after: "up" }] });
    expect(board.model.requests.at(-1).results).toEqual([
      readFileSync(cards[0].handoff.artifacts[0], "utf8"),
      expect.stringContaining("binary file of 2 bytes"),
      expect.stringContaining('You were handed no file "private.txt"'),
    ]);
  });
});
