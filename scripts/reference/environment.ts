import { bytes, names } from "../../lib/board/prose";
import { list } from "../../lib/board/words";
import { OF_PROGRAM } from "../../lib/runners/acp/programs/login-variables";
import { PASSED_ON } from "../../lib/runners/network-variables";
import { REFUSALS_LOGGED_A_MINUTE, WORTH_LOGGING } from "../../lib/server/answers";
import { READ, SET, type VariableGroup } from "../../lib/server/reference/variables";
import { LOG_BYTES, OLD_LOGS } from "../../lib/system/log";
import { type Block, code, heading, linkTo, table } from "./markdown";
import type { Page } from "./page";
import { linked, passages } from "./prose";

const SECTIONS: Record<string, () => Block> = {
  "Variables that Muster reads": () => [
    READ.map(group),
    passages([
      [
        "A proxy variable may be in either case. The lower case wins, and the two spellings of `NO_PROXY` are joined.",
        "A profile's `proxy` outranks the environment's, and `NO_PROXY` applies to it too. Webhooks use the `proxy` of `defaults`.",
        "Loopback is never proxied: `localhost` and its subdomains, `127.0.0.0/8`, `::1` and `0.0.0.0`. A process finds these, and Muster's own address, in its `NO_PROXY`.",
        "The command line and `muster worker` always reach the board directly. For that, they read only `NODE_EXTRA_CA_CERTS`.",
        "A malformed proxy or an unreadable file fails the requests that need it, and the error names the variable.",
        "A proxy's sign-in is a user name and a password, percent-encoded. NTLM, Kerberos and PAC files are not supported.",
      ],
    ]),
  ],
  "Variables that Muster sets": () => SET.map(group),
  "Variables that are passed on": () => [
    "A card's processes do not get the server's whole environment. They get `PATH`, `HOME`, `USER`, `LOGNAME`, `SHELL`, `TZ`, the locale, the temporary and XDG directories, the proxy variables, and whatever the profile's `env` names. A key reaches a process only through `env`.",
    `They also get these, which tell other tools which authorities to trust: ${PASSED_ON.map(code).join(", ")}.`,
    "An agent program on its own login also gets the variables that say where that login is. None of them is a secret, and `*` stands for any part of a name. With no sandbox, it gets `DBUS_SESSION_BUS_ADDRESS` too, for the keyring.",
    table(
      ["Program", "Variables"],
      Object.entries(OF_PROGRAM).map(([name, all]) => [code(name), all.map(code).join(", ")]),
    ),
  ],
  "The log": () =>
    passages([
      `The server writes one JSON object to a line in \`logs/muster.log\` in the home. At ${bytes(LOG_BYTES)} that file becomes \`muster.log.1\`, and ${OLD_LOGS} old ones are kept. Each level adds to the one before it.`,
      names("`MUSTER_LOG_LEVEL`", "What it adds", {
        silent: "Nothing is logged.",
        error: "Requests that broke, with their stacks, and a dispatcher or unattended work that is held up.",
        warn: `Failed and blocked cards, resting profiles, a faulty config, and the first ${REFUSALS_LOGGED_A_MINUTE} answers a minute with each of the statuses ${list([...WORTH_LOGGING].map(String), 10)}.`,
        info: "Starts and stops, changes of swarms and of the config, and prunings.",
        debug: "Every request, and every change of a card.",
      }),
      "The log has ids and routes, and no prompt, output, header or query. If an error quotes a token or a key of the server's, that is masked. A line is dropped if the disk has no room for it.",
    ]),
};

export const environmentPage: Page = {
  file: "environment.md",
  title: "Environment",
  source: "lib/server/reference/variables.ts",
  body: () => [
    Object.keys(SECTIONS)
      .map((title) => linkTo(title))
      .join(" · "),
    Object.entries(SECTIONS).map(([title, body]) => [heading(2, title), body()]),
  ],
};

function group({ title, about = "", variables }: VariableGroup): Block {
  const rows = Object.entries(variables).map(([all, meaning]) => [
    all.split(" ").map(code).join(", "),
    linked(meaning),
  ]);
  return [heading(3, title), linked(about), table(["Variable", "Meaning"], rows)];
}
