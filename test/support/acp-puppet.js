// The process of a scripted agent. It passes ACP between Muster and the test, and runs the test's shell commands.
import { exec } from "node:child_process";
import { readlinkSync } from "node:fs";
import { connect } from "node:net";
import { createInterface } from "node:readline";

const test = connect({ host: "127.0.0.1", port: Number(process.argv[2]), noDelay: true });
const tell = (message) => test.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

const namespace = process.platform === "linux" ? readlinkSync("/proc/self/ns/pid") : undefined;
tell({ method: "_puppet/started", params: { pid: process.pid, namespace, env: process.env } });
createInterface(process.stdin).on("line", (line) => test.write(`${line}\n`));

for await (const line of createInterface(test)) {
  const { id, method, params } = JSON.parse(line);
  if (method !== "_puppet/shell") console.log(line);
  else exec(params.command, (error, out, err) => tell({ id, result: { output: out + err, code: error?.code ?? 0 } }));
}
process.exit();
