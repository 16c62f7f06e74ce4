import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createSecureServer } from "node:http2";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tempDir } from "../support/temp";
import { ownTemporal, serveFleet } from "./support";

const FAR = { far: { command: "echo far" } };
const CARD = { prompt: "Go.", profile: "far" };

/** An authority, and a certificate from it that does for both a server and a client. */
function certificates() {
  const dir = tempDir();
  const make = (name, ...more) => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", `${name}.key`];
    execFileSync("openssl", ["req", "-x509", ...key, "-subj", `/CN=${name}`, "-out", `${name}.pem`, ...more], {
      cwd: dir,
      stdio: "pipe",
    });
  };
  make("ca");
  make(
    "leaf",
    "-CA",
    "ca.pem",
    "-CAkey",
    "ca.key",
    "-addext",
    "subjectAltName=DNS:temporal.test",
    "-addext",
    "basicConstraints=CA:FALSE",
  );
  return { caFile: join(dir, "ca.pem"), certFile: join(dir, "leaf.pem"), keyFile: join(dir, "leaf.key") };
}

/** The development server has no TLS and no keys, so this stands in front of it and demands both. */
async function guard(temporal, files, apiKey) {
  const [ca, cert, key] = Object.values(files).map((file) => readFileSync(file));
  const server = createSecureServer({ ca, cert, key, requestCert: true, rejectUnauthorized: true });
  const behind = connect(`http://${temporal.address}`).on("error", () => {});
  server.on("stream", (near, headers) => {
    near.on("error", () => {});
    if (headers.authorization !== `Bearer ${apiKey}`) {
      const refusal = { "content-type": "application/grpc", "grpc-status": 16, "grpc-message": "wrong key" };
      return near.respond(refusal, { endStream: true });
    }
    const far = near.pipe(behind.request({ ...headers, ":scheme": "http" })).on("error", () => {});
    let trailers = {};
    near.on("close", () => far.close()).on("wantTrailers", () => near.sendTrailers(trailers));
    far.on("trailers", (sent) => (trailers = sent));
    far.on("response", (answer) => {
      if (near.destroyed) return;
      const isWhole = "grpc-status" in answer;
      near.respond(answer, { endStream: isWhole, waitForTrailers: !isWhole });
      if (!isWhole) far.pipe(near);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close(behind.destroy()));
  return `127.0.0.1:${server.address().port}`;
}

test("a namespace, mutual TLS and an API key are used by the board and by the worker", async () => {
  const files = certificates();
  const address = await guard(await ownTemporal({ namespace: "team" }), files, "the-key");
  const access = { address, ...files, serverName: "temporal.test", keyEnv: "TEMPORAL_KEY" };
  const board = await serveFleet(
    { temporal: { ...access, namespace: "team" }, profiles: FAR },
    { TEMPORAL_KEY: "the-key" },
  );
  await board.addWorker("one", { config: { temporal: access }, env: { TEMPORAL_KEY: "the-key" } });
  expect(await board.runCard(CARD)).toMatchObject({ status: "done", machine: "one" });

  const doctor = (key) => board.user.muster(["doctor"], { env: { TEMPORAL_KEY: key } }).ended;
  expect(await doctor("the-key")).toMatchObject({ code: 0, stdout: expect.stringContaining("Temporal answers") });
  expect(await doctor("another")).toMatchObject({ code: 1, stdout: expect.stringContaining("wrong key") });
  const refused = await board.addWorker("two", {
    api: null,
    config: { temporal: access },
    env: { TEMPORAL_KEY: "another" },
  });
  expect(await refused.ended).toMatchObject({ code: 2, stderr: expect.stringContaining("wrong key") });
});

test("a worker that cannot serve says why, and exits", async () => {
  const board = await serveFleet({ profiles: FAR });
  const { token: reviewers } = await board.api.createToken({ name: "reader", role: "reviewer" });
  const faults = [
    [{ token: reviewers }, "It takes the role owner or worker"],
    [{ args: ["--namespace", "other"] }, 'namespace "default", not "other"'],
    [{ address: "http://127.0.0.1:7233" }, "must be HOST:PORT"],
    [{ env: { MUSTER_URL: "" } }, "Set MUSTER_URL"],
  ];
  for (const [options, message] of faults) {
    const { ended } = await board.addWorker("one", { api: null, ...options });
    expect(await ended).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  }
});

test("a card says when its queue has no worker, or none that may take it, and holds up no other", async () => {
  const board = await serveFleet({ limits: { workers: 1 }, profiles: { ...FAR, other: FAR.far } });
  const { id, cards } = await board.start({ cards: [CARD] });
  expect(cards[0].waitingOn).toEqual({
    kind: "queue",
    text: expect.stringContaining(`No worker serves the queue "${board.queue}"`),
  });
  expect((await board.user.muster(["watch", id, "--timeout", "0.1"]).ended).stderr).toContain("No worker serves");
  expect((await board.runCard({ run: "true" })).status).toBe("done");

  const { token } = await board.api.createToken({ name: "narrow", role: "worker", profiles: ["other"] });
  await board.addWorker("narrow", { token });
  expect((await board.api.getSwarm({ id })).cards[0].waitingOn.text).toContain("has a token that allows");
  await board.addWorker("wide");
  expect((await board.settled({ id })).cards).toMatchObject([{ status: "done", machine: "wide" }]);
  expect((await board.user.muster(["machines"]).ended).stdout).toMatch(/wide\s+\w+\s+0 of 8\s+serving/);
  expect((await board.user.muster(["show", cards[0].id]).ended).stdout).toMatch(/Machine:? +wide/);
});
