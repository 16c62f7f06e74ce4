import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { afterStartOf, CONFINED, started } from "../trust/support";
import { confinedBoard } from "./support";

/** Answers with the address that it was asked for. */
async function serverOn(host) {
  const server = createServer((request, response) => response.end(`got ${request.url}`)).listen(0, host);
  onTestFinished(() => server.close());
  await once(server, "listening");
  return `${host}:${server.address().port}`;
}

const fetching = (address) => `node -e 'fetch("http://${address}/x").then((r) => r.text()).then(console.log)'`;

test("any host can be reached, by any program", async () => {
  const { say } = await confinedBoard();
  expect(await say(fetching(await serverOn("127.0.0.1")))).toBe("got /x");
});

test.each([
  ["$PORT", CONFINED],
  ["3000", { ...CONFINED, network: ["*"] }],
])("two cards serve on port %s at once", async (port, sandbox) => {
  const { runAll } = await confinedBoard();
  const serve = (key, other) => {
    const ask = `${started(key)}; ${afterStartOf(other)}; curl -s http://127.0.0.1:${port}`;
    const program = `http.createServer((_, r) => r.end("${key}")).listen(${port}, () => child_process.exec(process.env.ASK, (_, out) => { console.log(out); process.exit() }))`;
    return { key, title: key, run: `ASK='${ask}' node -e "${program.replaceAll('"', "'")}"` };
  };
  const { cards } = await runAll([serve("a", "b"), serve("b", "a")], { sandbox });
  expect(cards.map(({ handoff, error }) => handoff?.summary ?? error)).toEqual(["a", "b"]);
});

test("with a list, other hosts are refused, and the card says which line would allow one", async () => {
  const upstream = await serverOn("127.0.0.1");
  const { say } = await confinedBoard({ env: { HTTP_PROXY: `http://${upstream}` } });
  const sandbox = { network: ["*.allowed.test"] };
  expect(await say("curl -sf http://www.allowed.test/x", { sandbox })).toBe("got http://www.allowed.test/x");
  expect(await say("curl -sf http://notallowed.test/x", { sandbox })).toContain(
    'refused a connection to notallowed.test. To allow it, put `sandbox: { network: ["*.allowed.test", notallowed.test] }` in its plan.',
  );
});

test("with a list, the machine's own ports are closed but for Muster's and those that are listed", async () => {
  const { say } = await confinedBoard();
  const address = await serverOn("127.0.0.1");
  const local = `localhost:${address.split(":")[1]}`;
  expect(await say(fetching(address), { sandbox: { network: [] } })).toContain(`network: ["${local}"]`);
  expect(await say(`curl -sf --noproxy '' http://${address}/x`, { sandbox: { network: [] } })).toContain(
    "refused a connection",
  );
  expect(await say(fetching(address), { sandbox: { network: [local] } })).toBe("got /x");
  expect(await say(`curl -sf http://${address}/x`, { sandbox: { network: ["127.0.0.1"] } })).toBe("got /x");
  expect(await say("curl -so /dev/null -w '%{http_code}' $MUSTER_URL/api/swarms", { sandbox: { network: [] } })).toBe(
    "401",
  );
});

test("Node's variables reach the program, and not the relay before it", async () => {
  const { runAll } = await confinedBoard({
    env: { NODE_OPTIONS: "--require ./missing.js" },
    profiles: { tool: { command: 'echo "$NODE_OPTIONS"; env | grep -c HELD || true', env: ["NODE_OPTIONS"] } },
  });
  const [{ handoff, error }] = (await runAll([{ prompt: "Go.", profile: "tool" }], { sandbox: { network: [] } })).cards;
  expect(handoff?.summary ?? error).toBe("--require ./missing.js\n0");
});
