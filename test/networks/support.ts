import { execFileSync } from "node:child_process";
import dns from "node:dns";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { tempDir } from "../support/temp";

export const LOGIN = "me:hunter2";
export const AUTHORIZATION = `Basic ${btoa(LOGIN)}`;

/** The same port under a reserved name, which the proxy takes for loopback. */
export const named = (url, name) => url.replace("127.0.0.1", name);

/** A certificate for site.test and localhost that is its own authority, which is in `file`. */
export function certificate() {
  const dir = tempDir();
  const key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key";
  const names = `-subj /CN=${crypto.randomUUID()} -addext subjectAltName=DNS:site.test,DNS:localhost`;
  execFileSync("openssl", `req -x509 ${key} ${names} -out cert`.split(" "), { cwd: dir, stdio: "pipe" });
  return { key: readFileSync(join(dir, "key")), cert: readFileSync(join(dir, "cert")), file: join(dir, "cert") };
}

/** A server on loopback, with TLS if it is given a certificate. */
export async function listen(answer, tls) {
  const server = tls ? createTlsServer(tls, answer) : createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http${tls ? "s" : ""}://127.0.0.1:${server.address().port}` };
}

/** A proxy that takes every host for loopback. `carried` has each request's host, and `logins` its credentials. */
export async function openProxy(tls) {
  const proxy = { carried: [], logins: new Set() };
  const hear = (address, { headers }) => {
    const { hostname, port, pathname, search } = new URL(address);
    proxy.carried.push(hostname);
    proxy.logins.add(headers["proxy-authorization"]);
    return { host: "127.0.0.1", port, path: pathname + search };
  };
  const { server, url } = await listen((incoming, response) => {
    const { method, headers } = incoming;
    const onward = request({ ...hear(incoming.url, incoming), method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => response.destroy()));
  }, tls);
  server.on("connect", (incoming, socket) => {
    const { host, port } = hear(`http://${incoming.url}`, incoming);
    const onward = connect(port, host, () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    for (const end of [socket, onward]) end.on("error", () => {});
    socket.pipe(onward).pipe(socket);
    onTestFinished(() => void socket.destroy());
  });
  return Object.assign(proxy, { url, withLogin: url.replace("//", `//${LOGIN}@`) });
}

/** Until the test ends, every name that this process looks up is loopback, and no resolver is asked. */
export function resolveToLoopback() {
  const lookup = vi.spyOn(dns, "lookup").mockImplementation((_name, options, done = options) => {
    const { all } = options;
    process.nextTick(() => (all ? done(null, [{ address: "127.0.0.1", family: 4 }]) : done(null, "127.0.0.1", 4)));
  });
  onTestFinished(() => lookup.mockRestore());
}
