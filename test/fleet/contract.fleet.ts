import { describe } from "vitest";
import { holdToContract, KINDS } from "../runners/contract";
import { onQueue } from "./support";

describe.each(Object.entries(KINDS))("a %s worker on another machine", (kind, boardThatRuns) => {
  const onAnotherMachine = async (script) =>
    onQueue(await boardThatRuns(script), { env: { SERVER_SECRET: "hunter2" } });
  holdToContract(onAnotherMachine, { outlivesServer: kind === "command" });
});
