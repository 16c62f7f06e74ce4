import { expect, test } from "vitest";
import { Signal } from "../../lib/system/signal";
import { eventually, newUser, until } from "../support/server";

test("a wait whose condition throws is the only one to fail", async () => {
  const signal = new Signal();
  let emitted = false;
  const broken = signal.until(() => emitted && JSON.parse("{"));
  const sound = signal.until(() => emitted);
  emitted = true;
  signal.emit();
  await expect(broken).rejects.toThrow(SyntaxError);
  await sound;
});

test("an error with no caller to tell is shown, and the server and its runs carry on", async () => {
  const user = newUser();
  const fault = 'process.on("SIGUSR2", () => { Promise.reject(new Error("Stray.")); throw new Error("Stray."); });';
  user.program = [process.execPath, "--require", `./${user.write("fault.cjs", fault)}`, user.program[1]];
  const server = await user.serve();
  const swarm = await server.start({ cards: [{ run: `echo >> started; ${until("go")}` }] });
  await user.lines("started");
  server.command.child.kill("SIGUSR2");
  await eventually(() => server.command.stderr.match(/carries on\. Error: Stray/g)).toHaveLength(2);
  user.write("go");
  expect(await server.settled(swarm)).toMatchObject({ status: "done", cards: [{ attempts: 1 }] });
  expect(user.read("started")).toBe("\n");
});
