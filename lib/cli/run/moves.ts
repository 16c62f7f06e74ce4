import { shellWord } from "../../board/words";
import type { Need } from "../../contract/need";

/** For each kind of need, the command that sees to it. It takes the id of the card, swarm or phase, or the profile's name. */
export const MOVES: Record<Need["kind"], (subject: string) => string> = {
  flag: (id) =>
    [
      `muster approve ${id}    # accepts it; read it first: muster diff ${id}`,
      `muster request-changes ${id} "WHAT TO CHANGE"`,
      `muster drop ${id}       # takes its work off the branch`,
    ].join("\n"),
  rehearsal: (id) =>
    [
      `muster edit ${id} setup="COMMAND"    # or check=… or copy=…; it then rehearses again`,
      `muster retry ${id}                   # rehearses again, with what you have committed`,
      `muster resume ${id}                  # goes on anyway`,
    ].join("\n"),
  gate: (id) => `muster approve ${id}`,
  question: (id) => `muster answer ${id} "YOUR ANSWER"`,
  permission: (id) => `muster permit ${id}`,
  budget: (id) => `muster budget ${id} --tokens NUMBER --usd AMOUNT`,
  attention: (id) => `muster retry ${id}`,
  review: (id) => `muster approve ${id}    # or: muster request-changes ${id} "WHAT TO CHANGE"`,
  conflict: (id) => `muster retry ${id}`,
  profile: (name) => `muster wake ${shellWord(name)}`,
  failure: (id) => `muster retry ${id}`,
  draft: (id) => `muster start ${id}`,
  pull_request: (id) => `muster pr ${id}`,
};
