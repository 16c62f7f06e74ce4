import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseConfig } from "../../lib/config/load";
import { FLEET_PROTOCOL } from "../../lib/contract/fleet";
import { installation } from "../../lib/system/installation";
import { serveHere } from "../support/agents";
import { newUser } from "../support/server";

/* What holds without Temporal's SDK, which these tests do not have. The rest is in test/fleet. */

const CONFIG = { temporal: { address: "127.0.0.1:7233" }, profiles: { agent: { command: "true", queue: "builds" } } };
const MACHINE = {
  protocol: FLEET_PROTOCOL,
  machine: "m1",
  name: "one",
  queue: "builds",
  capacity: 2,
  state: "serving",
};

test("asking for another machine without the SDK gives the command that installs it", async () => {
  const user = newUser(CONFIG);
  const install = expect.stringContaining(`npm install --prefix ${user.home.sdk} @temporalio/client@`);
  const worker = await user.muster(["worker", "--temporal", "127.0.0.1:7233", "--queue", "builds"]).ended;
  expect(worker).toMatchObject({ code: 2, stderr: install });
  expect(await user.run({ profile: "agent", cards: [{ prompt: "Go." }] }).ended).toMatchObject({
    code: 2,
    stderr: install,
  });
  expect(await user.muster(["doctor"]).ended).toMatchObject({ code: 1, stdout: install });
  expect((await user.run({ cards: [{ run: "true" }] }).ended).code).toBe(0);
});

test("the SDK is neither among the installed packages nor in the bundle", () => {
  const { packages } = JSON.parse(readFileSync(join(installation.root, "package-lock.json"), "utf8"));
  expect(Object.keys(packages).filter((path) => path.includes("@temporalio"))).toEqual([]);
  const chunks = join(installation.root, "dist", "chunks");
  expect(
    readdirSync(chunks).filter((name) => readFileSync(join(chunks, name), "utf8").includes("node_modules/@temporalio")),
  ).toEqual([]);
});

test.each([
  ["profiles: { far: { command: x, queue: builds } }", 'has a "queue", and the config names no Temporal server'],
  ["temporal: { address: 'http://host:7233' }", "must be HOST:PORT"],
  ["temporal: { address: 'host:7233', certFile: a.pem }", 'needs both "certFile" and "keyFile"'],
  ["temporal: { address: 'host:7233', heartbeat: 0.2 }", "at least a second"],
])("the config %s is refused", (text, message) => {
  expect(() => parseConfig(text, "config.yaml")).toThrow(message);
});

test("a machine is listed from its first check-in to its last, and one of another release is refused", async () => {
  const { api } = await serveHere(CONFIG);
  const listed = async () => (await api.getStatus({})).machines;
  await expect(api.checkIn({ ...MACHINE, protocol: FLEET_PROTOCOL + 1 })).rejects.toThrow("Upgrade the board");
  expect(await api.checkIn(MACHINE)).toEqual({ namespace: "default", heartbeat: 30 });
  expect(await listed()).toMatchObject([{ name: "one", queue: "builds", busy: 0, capacity: 2, draining: false }]);
  await api.checkIn({ ...MACHINE, state: "gone" });
  await api.checkIn(MACHINE);
  expect(await listed()).toEqual([]);
});

test("a board without Temporal tells a worker so", async () => {
  await expect((await serveHere({})).api.checkIn(MACHINE)).rejects.toThrow("names no Temporal server");
});
