import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { fanOut } from "./graphs.js";
import { megabytes, percentile, timed } from "./measure.js";
import { serve } from "./served.js";

const STREAMS = 200;
const CHUNK_MS = 50;
const READERS = 100;
const MEASURED_MS = 20_000;
const PROBE_REST_MS = 10;

/** How the API answers while many models talk and many people watch. */
export async function streamToReaders() {
  const model = await startEndlessModel();
  const server = await serve({
    limits: { workers: STREAMS },
    endpoints: { mock: { api: "openai", url: model.url, requests: STREAMS, free: true } },
    profiles: { talker: { model: "mock/endless" } },
  });
  const swarm = await server.submit(fanOut(STREAMS), { profile: "talker", prompt: "Talk." });
  while (model.streams.size < STREAMS) await sleep(CHUNK_MS);
  const [watched] = (await server.api.getCard({ id: swarm.cards[0].id })).runs;

  const signal = AbortSignal.timeout(MEASURED_MS);
  const readers = Array.from({ length: READERS }, () => follow(server.api, watched.id, signal));
  const latencies = [];
  for (let probe = 0; !signal.aborted; probe++) {
    latencies.push(await timed(() => server.api.getCard({ id: swarm.cards[probe % STREAMS].id })));
    await sleep(PROBE_REST_MS);
  }
  const pages = await Promise.all(readers);
  const { entries } = await server.api.getTranscript({ id: watched.id });
  const written = entries
    .map(({ text }) => text)
    .join("")
    .match(/word\d+/g).length;
  const behind = (model.mostWords() - written) * CHUNK_MS;
  assert.equal(model.streams.size, STREAMS, "Every worker is still streaming.");
  assert.ok(Math.min(...pages) > 0, "Every reader saw the transcript grow.");
  const peak = megabytes(server.pid, "VmHWM");
  await server.api.cancelSwarm({ id: swarm.id });
  await server.close();
  model.close();
  return { p99: percentile(latencies, 0.99), worst: Math.max(...latencies), behind, megabytes: peak };
}

/** As the web app does, it reads on in the transcript when the stream says that the run has spoken. Counts the pages. */
async function follow(api, runId, signal) {
  let [from, pages, reading] = [undefined, 0, undefined];
  async function readOn() {
    const page = await api.getTranscript({ id: runId, from });
    from = page.next;
    pages += Math.sign(page.entries.length);
    reading = undefined;
  }
  try {
    for await (const { activity } of api.stream({}, signal)) if (activity?.runId === runId) reading ??= readOn();
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  await reading;
  return pages;
}

async function startEndlessModel() {
  const streams = new Set();
  let most = 0;
  const server = createServer((request, response) => {
    request.resume();
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    let words = 0;
    const timer = setInterval(() => {
      const content = ++words % 12 === 0 ? `word${words}.\n` : `word${words} `;
      most = Math.max(most, words);
      response.write(`data: ${JSON.stringify({ id: "1", choices: [{ index: 0, delta: { content } }] })}\n\n`);
    }, CHUNK_MS);
    streams.add(response);
    response.on("close", () => streams.delete(response) && clearInterval(timer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { streams, mostWords: () => most, url: `http://127.0.0.1:${server.address().port}/v1`, close };
}
