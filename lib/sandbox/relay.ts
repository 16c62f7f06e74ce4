/*
 * A program of its own, the first in a sandbox that has its own network. It joins ports there to Muster's proxy outside,
 * and then runs the real program. It starts with each of these, so it loads as little as it can.
 */
import { spawn } from "node:child_process";
import { connect, createServer, type Socket } from "node:net";
import { constants } from "node:os";
import { giveBack } from "./node-variables";

const [socket = "", proxyPort, forwarded = "", program = "", ...args] = process.argv.slice(2);

void main();

async function main(): Promise<void> {
  await listen(`127.0.0.1:${proxyPort}`, join);
  for (const address of forwarded.split(",").filter(Boolean))
    await listen(address, (client, proxy) => tunnel(address, client, proxy));

  // The program hears a signal by itself, and may want the network while it winds up.
  process.on("SIGTERM", () => {});
  spawn(program, args, { stdio: "inherit", env: giveBack(process.env) }).on("exit", (code, signal) =>
    process.exit(code ?? 128 + (signal ? constants.signals[signal] : 0)),
  );
}

/** Two names of loopback may share an address, and then the first serves both. */
function listen(address: string, serve: (client: Socket, proxy: Socket) => void): Promise<unknown> {
  const { hostname, port } = new URL(`tcp://${address}`);
  const server = createServer({ allowHalfOpen: true }, (client) => {
    const proxy = connect({ path: socket, allowHalfOpen: true });
    client.on("error", () => proxy.destroy());
    proxy.on("error", () => client.destroy());
    serve(client, proxy);
  });
  const host = hostname === "localhost" ? "127.0.0.1" : hostname.replace(/[[\]]/g, "");
  return new Promise((resolve) => server.on("error", resolve).listen(Number(port), host, () => resolve(undefined)));
}

function tunnel(address: string, client: Socket, proxy: Socket): void {
  proxy.write(`CONNECT ${address} HTTP/1.1\r\nHost: ${address}\r\n\r\n`);
  proxy.once("data", (answer: Buffer) => {
    if (!/^HTTP\S+ 200/.test(String(answer))) return void client.destroy();
    client.write(answer.subarray(answer.indexOf("\r\n\r\n") + 4));
    join(client, proxy);
  });
}

function join(client: Socket, proxy: Socket): void {
  client.pipe(proxy).pipe(client);
}
