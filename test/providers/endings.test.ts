import { expect, test } from "vitest";
import { isUnparsedCall } from "../../lib/runners/model/unparsed-call";
import { modelThat, withAgent } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { ONE_ATTEMPT, overApi, withProvider } from "./support";

const ENDINGS = [
  ["openai", "content_filter"],
  ["openai", "insufficient_system_resource"],
  ["openai", "a_reason_of_next_year"],
  ["openai-responses", "content_filter"],
  ["openai-responses", "a_reason_of_next_year"],
  ["anthropic", "refusal"],
  ["anthropic", "pause_turn"],
  ["google", "SAFETY"],
  ["google", "MALFORMED_FUNCTION_CALL"],
  ["google", "OTHER"],
];

test.each(ENDINGS)("over %s, neither words nor a call that end as %s conclude", async (api, ending) => {
  const replies = [{ text: "Half of an" }, { call: { name: "complete", input: { summary: "Half of an" } } }];
  const board = await overApi(api, ({ body }) => ({
    ...replies[Number(JSON.stringify(body).includes("Call."))],
    ending,
  }));
  const { cards } = await board.run({ cards: [{ prompt: "Speak." }, { prompt: "Call." }] });
  const failed = { status: "failed", handoff: null, error: expect.stringContaining(ending) };
  expect(cards).toMatchObject([failed, failed]);
  expect(cards[0].usage.outputTokens).toBeGreaterThan(0);
});

test.each(["openrouter", "deepseek", "groq", "mistral", "xai", "cerebras", "moonshotai"])(
  "%s's own SDK lets no unknown ending pass for a normal one, and a normal one is metered",
  async (provider) => {
    const board = await withProvider(provider, inTurns({ ...complete("Half."), finish: "unheard_of" }));
    expect((await board.runCard()).error).toContain("unheard_of");
    board.model.script = () => complete("Whole.");
    expect(await board.runCard()).toMatchObject({ status: "done", usage: { inputTokens: 100, outputTokens: 10 } });
  },
);

test("a refusal that ends with stop is still a refusal", async () => {
  const board = await withAgent(() => ({ delta: { refusal: "I cannot help with that." } }), { profile: ONE_ATTEMPT });
  expect((await board.runCard()).error).toContain("withheld its answer (refusal)");
});

test("a broken answer is asked for again, and a filtered one goes straight to the fallback", async () => {
  const spare = await modelThat(() => "From the spare.");
  const replies = [{ text: "Ha", finish: "error" }, "Whole.", { text: "Ha", finish: "content_filter" }];
  const board = await withAgent(() => replies.shift(), {
    endpoints: { spare: { url: spare.url } },
    profile: { fallback: "spare/s" },
  });
  expect(await board.runCard()).toMatchObject({ model: "local/m", handoff: { summary: "Whole." } });
  expect(await board.runCard()).toMatchObject({ model: "spare/s", handoff: { summary: "From the spare." } });
});

test("no call of an answer that was cut off is run, and the next answer may be longer", async () => {
  const cutOff = ({ body }) => ({
    calls: [call("write", { path: "a", content: "" }), call("complete", { summary: "Too soon." })],
    finish: "length",
    usage: { output: body.max_tokens },
  });
  const board = await withAgent(
    inTurns(cutOff, { calls: [call("list")] }, ({ last }) => last),
    {
      profile: { tools: ["read", "write"] },
    },
  );
  expect((await board.runCard()).handoff.summary).toBe("[The directory is empty.]");
  expect(board.model.requests.map(({ body }) => body.max_tokens)).toEqual([16_384, 32_768, 32_768]);
});

test("a call that is written as text is no summary, and the error says how to mend the server", async () => {
  const text = '<tool_call>\n{"name": "read", "arguments": {"path": "a"}}\n</tool_call>';
  const board = await withProvider("vllm", () => text);
  expect(await board.runCard()).toMatchObject({ handoff: null, error: expect.stringContaining("--tool-call-parser") });
  board.model.script = inTurns(text, complete("Called properly."));
  expect((await board.runCard()).handoff.summary).toBe("Called properly.");
});

test("thinking that the server left in the text is not part of the result, nor a result by itself", async () => {
  const board = await withAgent(inTurns("<think>Hm.</think>", "<think>Now I know.</think>\nIt is four."));
  expect((await board.runCard()).handoff.summary).toBe("It is four.");
});

const TOOLS = ["read", "complete"];

test.each([
  'I will look.\n<tool_call>{"name": "read", "arguments": {}}</tool_call>',
  '<tool_call>[{"name": "made_up", "arguments": {}}]',
  "<tool_call>\n<function=read>\n<parameter=path>a</parameter>",
  "<tool_call>read\n<arg_key>path</arg_key>",
  '<function=read>{"path": "a"}</function>',
  '<function_calls>\n<invoke name="read">',
  '[TOOL_CALLS][{"name": "read", "arguments": {}}]',
  '[TOOL_CALLS]read[ARGS]{"path": "a"}',
  '[TOOL_REQUEST]{"name": "read"}[END_TOOL_REQUEST]',
  '<|python_tag|>{"name": "read", "parameters": {}}',
  "<|tool_calls_section_begin|><|tool_call_begin|>functions.read:0",
  "<｜tool▁calls▁begin｜>read",
  '<|channel|>commentary to=functions.read<|message|>{"path": "a"}',
  "```tool_code\nprint(read('a'))\n```",
  '{"name": "read", "parameters": {"path": "a"}}',
  '{"name": "read_file", "arguments": {"path": "a"}}',
  '`{"name": "read", "arguments": {"path": "a"}}`',
  'Here goes:\n```json\n{\n  "arguments": {"summary": "ok"},\n  "name": "complete"\n}\n```',
  '[read(path="a")]',
  'complete({"summary": "ok"})',
  'complete("done")',
  'print(default_api.read(path="a"))',
  '{"tool": "read", "path": "a"}',
  '{"complete": {"summary": "ok"}}',
  'Action: read\nAction Input: {"path": "a"}',
  "<read>\n<path>a</path>\n</read>",
])("%j is an unparsed call", (text) => {
  expect(isUnparsedCall(text, TOOLS)).toBe(true);
});

test.each([
  '{"name": "Ada", "parameters": 3}',
  '{"name": "read", "kind": "permission"}',
  "The parser now handles the <tool_call> tag and the [TOOL_CALLS] marker.",
  'It looks for `<tool_call>{"name": "read", "arguments": {}}` in the text.',
  "```ts\ninterface Store {\n  read(path: string): string;\n}\n```",
  '{"read": {"allowed": true}}',
  "read(2) returns how many bytes it got.",
  "The work is complete (all three files).",
  "Use this:\n```js\nconst text = await read(path);\n```",
])("%j is a result", (text) => {
  expect(isUnparsedCall(text, TOOLS)).toBe(false);
});

test.each([
  ["complete after a call that failed", [call("read", { path: "missing" }), call("complete", { summary: "Read it." })]],
  ["fail together with work", [call("list"), call("fail", { reason: "?" })]],
  ["a summary that repeats the task", [call("complete", { summary: "One fact about the owl, in one sentence" })]],
])("%s is not recorded, and the model is told why", async (_, calls) => {
  const board = await withAgent(inTurns({ calls }, ({ last }) => last));
  const card = await board.runCard({ prompt: "State one fact about the owl, in one sentence." });
  expect(card.handoff.summary).toMatch(/^Not recorded, because/);
});

test("a model that repeats a failing call is told so", async () => {
  const missing = { calls: [call("read", { path: "?" })] };
  const board = await withAgent(inTurns(missing, missing, ({ last }) => last));
  expect((await board.runCard()).handoff.summary).toContain("the same calls twice");
});

test("a result that really is the task's own text is taken when the model gives it again", async () => {
  const text = "The owl hunts at night and sleeps by day.";
  const board = await withAgent(() => complete(text));
  expect((await board.runCard({ prompt: `Proofread: ${text}` })).handoff.summary).toBe(text);
});

test("an answer that ends for a tool call, and has none, is not a result", async () => {
  const board = await withAgent(() => ({ text: "Let me look.", finish: "tool_calls" }), { profile: ONE_ATTEMPT });
  expect(await board.runCard()).toMatchObject({ handoff: null, error: expect.stringContaining("did not arrive") });
});

test("words that follow a call which never ran do not conclude the card", async () => {
  const unparsed = '<tool_call>{"name": "write", "arguments": {"path": "a", "content": ""}}</tool_call>';
  const script = inTurns(unparsed, "I wrote it.", "I did write it.");
  const board = await withAgent(script, { profile: { ...ONE_ATTEMPT, tools: ["write"] } });
  expect(await board.runCard()).toMatchObject({ handoff: null, error: expect.stringContaining("calls as text") });
});

test("saying back the error of an earlier attempt is not a result", async () => {
  const parrot = ({ briefing }) => (/Attempt 1: .*\n/.exec(briefing)?.[0] ?? "").repeat(2);
  const board = await withAgent(parrot, { profile: { attempts: 2 } });
  expect(await board.runCard()).toMatchObject({ handoff: null, error: expect.stringContaining("only repeated") });
});

test("saying back the task is not a result", async () => {
  const prompt = "Join the facts into one paragraph.";
  const board = await withAgent(inTurns(`Your card: ${prompt}`, prompt, "Owls and whales."));
  expect((await board.runCard({ prompt })).handoff.summary).toBe("Owls and whales.");
});
