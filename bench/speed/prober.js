/*
 * A thread that reads a card and comments on it without rest. It is not bundled, so it imports nothing of Muster's.
 * It says when it is warm, and answers a message with the longest wait of each kind since then.
 */
import { once } from "node:events";
import { parentPort, workerData } from "node:worker_threads";

const WARM_UP_ROUNDS = 30;

const { url, token, cards } = workerData;
const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
let [comments, stopped] = [0, false];

// A card is sent with all its comments, so they are spread over the swarm to keep each answer small.
const card = () => `${url}/api/cards/${cards[comments % cards.length]}`;
const read = () => ask(card(), {});
const write = () => ask(`${card()}/comments`, { method: "POST", body: JSON.stringify({ text: `No. ${++comments}` }) });

for (let round = 0; round < WARM_UP_ROUNDS; round++) await Promise.all([read(), write()]);
const waits = Promise.all([read, write].map(longestWaitFor));
parentPort.postMessage("warm");
await once(parentPort, "message");
stopped = true;
parentPort.postMessage(await waits);

async function longestWaitFor(request) {
  let longest = 0;
  while (!stopped) {
    const start = performance.now();
    await request();
    longest = Math.max(longest, performance.now() - start);
  }
  return longest;
}

async function ask(address, options) {
  const response = await fetch(address, { headers, ...options });
  const text = await response.text();
  if (!response.ok) throw new Error(`The prober was refused with ${response.status}: ${text}`);
}
