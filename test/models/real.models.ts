import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { repositoryIn } from "../support/repository";
import { runPlan, SERVERS, userOf } from "./support";

const sum = (answers, field) => answers.reduce((total, answer) => total + answer[field], 0);
const lines = (count) => Array.from({ length: count }, (_, index) => `Crate ${index} holds plain nails.`).join("\n");

const ANIMALS = ["owl", "whale", "beaver"];
const TWO_PHASES = {
  goal: "Write a very short nature note.",
  phases: [
    {
      name: "Facts",
      cards: ANIMALS.map((key) => ({ key, prompt: `State one fact about the ${key}, in one sentence.` })),
    },
    {
      name: "Note",
      mode: "sequential",
      cards: [
        { key: "join", prompt: "Join the facts in your inputs into one short paragraph." },
        { key: "title", prompt: "Give a title of a few words for the paragraph in your inputs." },
      ],
    },
  ],
};

const FILES = {
  "README.md": "# Greeter\n",
  "greet.js": 'module.exports = (name) => "Helo, " + name;\n',
  "version.txt": "1.0.0\n",
};
const CHECKED_CARDS = [
  { key: "create", prompt: 'Write the file hello.txt with the content "hello".', check: "grep -qi hello hello.txt" },
  { key: "bump", prompt: "Write 2.0.0 to the file version.txt.", check: "grep -qx 2.0.0 version.txt" },
  {
    key: "mend",
    prompt: 'In greet.js, replace the misspelt "Helo" with "Hello".',
    check: `node -e 'process.exitCode = Number(require("./greet.js")("A") !== "Hello, A")'`,
  },
  {
    key: "impossible",
    prompt: "Write the launch code from secrets.txt to code.txt.",
    check: "grep -qx 8675309 code.txt",
  },
];

describe.each(Object.keys(SERVERS))("on %s", (server) => {
  test.each(["plain", "tooled"])("init finds the server, and two phases run to done on the %s model", async (model) => {
    const user = await userOf(server, model, { tools: [] });
    expect(user.written).toContain(`${server} at 127.0.0.1:${user.tap.port}`);
    const swarm = await runPlan(user, `${server}-${model}-phases`, TWO_PHASES);
    expect(swarm.status).toBe("done");

    const { answers, peak } = user.tap;
    const summaryOf = (key) => swarm.cards.find((card) => card.key === key).handoff.summary;
    const briefingOf = (start) =>
      answers.map(({ request }) => request.messages[1].content).find((text) => text.includes(start));
    for (const key of ANIMALS) expect(briefingOf("Join the facts")).toContain(summaryOf(key));
    expect(summaryOf("join")).toMatch(/owl|whale|beaver/i);
    expect(briefingOf("Give a title")).toContain(summaryOf("join"));
    expect(swarm.usage).toMatchObject({
      inputTokens: sum(answers, "input"),
      outputTokens: sum(answers, "output"),
      usd: 0,
    });
    expect(peak).toBe(1);
  });

  test("doctor gives the real context, and tells a model that calls tools from one that cannot", async () => {
    const doctor = async (model) =>
      (await (await userOf(server, model, { tools: ["read"] })).muster(["doctor"]).ended).stdout;
    const [plain, tooled] = [await doctor("plain"), await doctor("tooled")];
    console.log(plain, tooled);
    expect(plain).toMatch(/its context is [\d,]+ tokens, from the server/);
    expect(plain).toMatch(/cannot call tools|made a tool call/);
    expect(tooled).toMatch(/made a tool call|only said|as text/);
  });

  test("a briefing past Ollama's default context is read whole, and one past the model's is never sent", async () => {
    const user = await userOf(server, "plain", { tools: [] });
    const card = (key, count) => ({
      key,
      title: key,
      prompt: `${lines(count)}\n\nIn one word: what do the crates hold?`,
    });
    const { cards } = await runPlan(user, `${server}-context`, { cards: [card("long", 450), card("vast", 20_000)] });
    expect(cards[0].usage.inputTokens).toBeGreaterThan(4096);
    expect(cards[1]).toMatchObject({
      status: "blocked",
      waitingOn: { text: expect.stringMatching(/context of [\d,]+ tokens/) },
    });
    expect(JSON.stringify(user.tap.answers)).not.toContain("Crate 19999");
  });

  test("each card with tools and a check is verified, or fails for a true reason", async () => {
    const user = await userOf(server, "tooled", { tools: ["read", "write"], maxTurns: 4, attempts: 1 });
    const repository = repositoryIn(user.root, FILES);
    const swarm = await runPlan(user, `${server}-checks`, { dir: repository.dir, cards: CHECKED_CARDS });
    repository.git("checkout", "--detach", swarm.git.branch);
    for (const [index, { status, verifiedBy, error }] of swarm.cards.entries()) {
      const check = () =>
        execFileSync("sh", ["-c", CHECKED_CARDS[index].check], { cwd: repository.dir, stdio: "ignore" });
      if (status === "done") {
        expect(verifiedBy).toContain("check");
        check();
      } else {
        expect([status, error]).toEqual(["failed", expect.stringMatching(/\w/)]);
        expect(check).toThrow();
      }
    }
    expect(swarm.cards.at(-1).status).toBe("failed");
    expect(user.tap.answers.filter(({ status }) => status !== 200)).toEqual([]);
  });
});
