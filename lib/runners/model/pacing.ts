/*
 * Decoding two hundred answers at once can take all of a core. So only a few pieces are decoded in each turn of the
 * event loop, and requests to the API get in between them. What arrives meanwhile makes one larger piece, which is cheaper.
 */

const PIECES_PER_TURN = 4;

const waiting: (() => void)[] = [];

/** `onArrival` is called for the headers, and for each piece of the body. */
export function paced(response: Response, onArrival: () => void): Response {
  onArrival();
  const reader = response.body?.getReader();
  if (!reader) return response;
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await reader.read();
      if (done) return controller.close();
      onArrival();
      await turn();
      controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return new Response(body, response);
}

function turn(): Promise<void> {
  return new Promise((resolve) => {
    if (waiting.push(resolve) === 1) setImmediate(admit);
  });
}

function admit(): void {
  for (const resolve of waiting.splice(0, PIECES_PER_TURN)) resolve();
  if (waiting.length > 0) setImmediate(admit);
}
