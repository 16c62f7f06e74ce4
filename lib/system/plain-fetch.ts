import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { blob, json } from "node:stream/consumers";

interface PlainRequest {
  method?: string;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
}

/**
 * As much of `fetch` as the API's client uses. Node's own takes a third of a short command's time to load, and gives up on
 * an answer after five minutes.
 */
export async function plainFetch(address: string, { body, ...options }: PlainRequest) {
  const { request } = await (address.startsWith("https:") ? import("node:https") : import("node:http"));
  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    request(address, options, resolve).on("error", reject).end(body);
  });
  const status = answer.statusCode ?? 0;
  // Until an answer has been read, its connection keeps the process alive.
  if (status === 204) answer.resume();
  return {
    status,
    ok: status >= 200 && status < 300,
    json: () => json(answer),
    blob: async () => new Blob([(await blob(answer)) as Blob], { type: answer.headers["content-type"] }),
    get body() {
      return Readable.toWeb(answer) as ReadableStream<Uint8Array<ArrayBuffer>>;
    },
  };
}
