import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request as plainRequest } from "node:http";
import { createServer, request } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serveHere } from "../support/agents";
import { tempDir } from "../support/temp";

const NAME = "board.example";
const PUBLIC = `https://${NAME}`;

function selfSigned() {
  const dir = tempDir();
  const making = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${NAME} -keyout key -out cert`;
  execFileSync("openssl", making.split(" "), { cwd: dir, stdio: "pipe" });
  return { key: readFileSync(join(dir, "key")), cert: readFileSync(join(dir, "cert")) };
}

/** A TLS proxy on loopback. Returns the function that calls it as a browser at the public address would. */
async function proxyTo(url, rewrite) {
  const { key, cert } = selfSigned();
  const proxy = createServer({ key, cert }, (incoming, outgoing) => {
    const headers = { ...incoming.headers, ...rewrite };
    const onward = plainRequest(url + incoming.url, { method: incoming.method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  const address = { host: "127.0.0.1", port: proxy.address().port, servername: NAME, ca: cert };
  return async (path, headers = {}, body = undefined) => {
    const sent = request({ ...address, path, method: body ? "POST" : "GET", headers: { Host: NAME, ...headers } });
    const [response] = await once(sent.end(body), "response");
    return response.on("error", () => {});
  };
}

test.each([
  ["passes the Host on", () => ({})],
  ["puts its own Host", (url) => ({ host: new URL(url).host, "x-forwarded-proto": "https" })],
])("behind a TLS proxy that %s, a browser signs in safely, works and follows events", async (_, rewriteFor) => {
  const { server } = await serveHere({ publicUrl: PUBLIC });
  const visit = await proxyTo(server.url, rewriteFor(server.url));
  // What comes through a proxy comes from loopback, which earns it nothing.
  for (const path of ["/api/swarms", "/api/backups", "/metrics"]) expect((await visit(path)).statusCode).toBe(401);

  const { headers } = await visit(`/needs?token=${server.token}`);
  expect(headers.location).toBe("/needs");
  expect(headers["set-cookie"][0]).toMatch(/HttpOnly; Secure; SameSite=Strict/);
  const Cookie = headers["set-cookie"][0].split(";")[0];

  const stream = await visit("/api/events", { Cookie });
  expect(stream.headers).toMatchObject({ "x-accel-buffering": "no", "cache-control": "no-store, no-transform" });
  const post = async (Origin) =>
    (await visit("/api/swarms", { Cookie, Origin }, '{"cards": [{"run": "true"}]}')).statusCode;
  for (const foreign of [`http://${NAME}`, `https://other.${NAME}`, `${PUBLIC}:8443`])
    expect(await post(foreign)).toBe(403);
  expect(await post(PUBLIC)).toBe(201);
  let heard = "";
  for await (const chunk of stream) {
    heard += chunk;
    if (heard.includes("swarm.settled")) break;
  }
  expect(heard.match(/swarm\.created/g)).toHaveLength(1);

  const direct = await fetch(`${server.url}/?token=${server.token}`, { redirect: "manual" });
  expect(direct.headers.get("Set-Cookie")).not.toContain("Secure");
});

test("a forwarding header does not make a foreign Host the server's own", async () => {
  const { server } = await serveHere({ publicUrl: PUBLIC });
  const visit = await proxyTo(server.url, { "x-forwarded-host": NAME });
  const headers = { Host: "other.example", Authorization: `Bearer ${server.token}` };
  expect((await visit("/api/swarms", headers)).statusCode).toBe(403);
});
