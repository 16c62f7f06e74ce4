import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installation } from "../../lib/system/installation";
import { newUser } from "../support/server";
import { nodesIn } from "./pages";

const PAGE = "docs/tutorial.md";
const END_OF_STEP = "=== end of step ===";

/** Each file that the reader saves, and each command with the output that the page shows for it. */
const steps = nodesIn(PAGE, "code").flatMap(({ lang, meta, value, position }) => {
  if (lang === "console") return value.split(/^\$ /m).slice(1).map(commandIn);
  if (meta?.startsWith("file=")) return { command: `cat > ${meta.slice(5)} <<'END'\n${value}\nEND`, shown: "" };
  throw new Error(`${PAGE}:${position.start.line} would not be run. Mark it as "console", or with "file=NAME".`);
});

test("the tutorial's commands print what the page shows", async () => {
  const outputs = await follow(steps.map(({ command }) => command));
  expect(outputs).toHaveLength(steps.length);
  for (const [index, { command, shown }] of steps.entries())
    expect(steady(outputs[index]), command).toMatch(patternOf(shown));
});

test("only ids, durations and what is cut may differ from the page", () => {
  const pattern = patternOf("…\nDone after 1.2s: 3 cards. (qwxqjp7g7mj)\n");
  expect(steady("Started.\nDone after 1m 5s: 3 cards. (b7b264zcz8z)\n")).toMatch(pattern);
  expect(steady("Done after 870ms: 2 cards. (b7b264zcz8z)\n")).not.toMatch(pattern);
  expect(steady("Done after 1.2s: 3 cards. (qwxqjp7g7mj)\nAn error.\n")).not.toMatch(pattern);
});

function commandIn(text) {
  const [command, ...lines] = text.trimEnd().split("\n");
  return { command, shown: lines.map((line) => `${line}\n`).join("") };
}

/** Runs the commands in one shell, as a reader does, and gives what each has printed. */
async function follow(commands) {
  const user = newUser();
  writeFileSync(join(user.root, ".gitconfig"), "[user]\nname = Reader\nemail = reader@example.com\n");
  const script = [
    `muster() { "${process.execPath}" "${installation.bin}" "$@"; }`,
    "exec 2>&1; cd",
    ...commands.map((command) => `${command}\necho "${END_OF_STEP}"`),
  ];
  user.program = ["/bin/sh", "-c"];
  const { stdout } = await user.muster([script.join("\n")]).ended;
  return stdout.replaceAll(user.root, "~").split(`${END_OF_STEP}\n`).slice(0, -1);
}

function steady(output) {
  return output.replace(/(?<=\(|muster\/)[a-z0-9]{11}\b/g, "ID").replace(/(?<=after )\d[\d.ms ]*(?=:)/g, "TIME");
}

/** A line of "…" stands for any number of lines. */
function patternOf(shown) {
  const pieces = steady(shown).split(/^…\n/m);
  return new RegExp(`^${pieces.map((piece) => piece.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("(?:.*\\n)*")}$`);
}
