import { installation } from "../system/installation";
import type { ProcessRequest } from "../system/processes/protocol";
import { holdBack } from "./node-variables";

export interface Route {
  /** Where Muster's proxy listens, and the port that it is to have in the sandbox. */
  socket: string;
  port: number;
  /** The addresses on the machine's loopback that are to be on the sandbox's too. */
  forwarded: string[];
}

type Command = Pick<ProcessRequest, "argv" | "env">;

/** The command that starts the relay, which then runs this one. With no route, there is no relay. */
export function behindRelay(route: Route | undefined, { argv, env }: Command): Command {
  if (!route) return { argv, env };
  const { socket, port, forwarded } = route;
  return {
    argv: [process.execPath, installation.relay, socket, String(port), forwarded.join(), ...argv],
    env: holdBack(env),
  };
}
