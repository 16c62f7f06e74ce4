import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { contract } from "../../lib/contract";
import { startAutomation } from "../../lib/features/background";
import { openBoard } from "../support/board";
import { eventually } from "../support/server";

/** A board on a virtual clock, with schedules and webhooks at work, whose every answer is held to the contract. */
export async function automatedBoard(config, services = {}) {
  const board = await openBoard(config);
  const base = Object.getPrototypeOf(board);
  let automation = startAutomation({ ...board.runtime, ...services }, "http://board");
  onTestFinished(() => automation.stop());
  Object.assign(board, {
    async call(name, input) {
      const answer = await base.call.call(board, name, input);
      expect(contract[name].output.parse(answer), name).toEqual(answer);
      return answer;
    },
    /** A commit wakes the automation, which answers with a commit of its own. */
    async settle() {
      for (let round = 0; round < 3; round++) await base.settle.call(board);
    },
    /** Does something with the automation stopped, kills the board, and starts it again. */
    async outage(meanwhile = () => {}) {
      await automation.stop();
      await meanwhile();
      await board.restart();
      automation = startAutomation({ ...board.runtime, ...services }, "http://board");
      await board.settle();
    },
  });
  await board.settle();
  return board;
}

/** A receiver of webhooks on loopback. Its `answer` gives the status and headers, or nothing to leave a request open. */
export async function openReceiver() {
  const server = createServer(async (request, response) => {
    const { url: path, headers } = request;
    const received = { path, headers, body: await text(request) };
    const answer = receiver.answer(received);
    receiver.requests.push(received);
    if (answer) response.writeHead(...[answer].flat()).end(path);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const receiver = {
    url: `http://127.0.0.1:${server.address().port}`,
    requests: [],
    answer: () => 200,
    async got(count) {
      await eventually(() => receiver.requests.length).toBe(count);
      return receiver.requests;
    },
  };
  return receiver;
}
