import { type ClientApp, type ClientContext, ndJsonStream } from "@agentclientprotocol/sdk/unstable";
import type { ProcessEnd } from "../../system/processes/protocol";
import type { PreparedProgram } from "../site";

export interface Program {
  /** Its requests reject once the program has ended. */
  agent: ClientContext;
  /** Ends its whole process tree, and says how it ended: `stopped`, unless it had gone already. */
  end(): Promise<ProcessEnd>;
}

/** Starts an agent program, and speaks ACP with it over its standard input and output. */
export function startProgram(prepared: PreparedProgram, client: ClientApp): Program {
  const decoder = new TextDecoder();
  const toProgram = new WritableStream<Uint8Array>({
    write: (bytes) => prepared.write(decoder.decode(bytes, { stream: true })),
  });
  const fromProgram = new TransformStream<Uint8Array, Uint8Array>();
  const writer = fromProgram.writable.getWriter();
  const output = (text: string) => void writer.write(Buffer.from(text)).catch(() => {});

  const stop = new AbortController();
  const ended = prepared.run(output, stop.signal);
  const connection = client.connect(ndJsonStream(toProgram, fromProgram.readable));
  // Closing the stream, and not the connection, lets the program's last messages be read.
  ended.then(() => writer.close()).catch(() => {});
  return {
    agent: connection.agent,
    end() {
      stop.abort();
      return ended.finally(() => connection.close());
    },
  };
}
