import { existsSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { z } from "zod";
import { readTextIfPresent } from "../../system/files";
import { AUDIT, NAMED_SCRIPTS, PLACEHOLDER_SCRIPT, PYTEST_SIGNS, TOOLCHAINS } from "./toolchains";

const HEADING = "# Every swarm in this repository inherits this. After a change, run `muster trust`.\n";

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()) });

/** The text of a project file for this repository, or nothing if it shows no sign of a toolchain. */
export function proposalFor(root: string): string | undefined {
  const hasAny = (names: string[]) => names.some((name) => existsSync(join(root, name)));
  const found = TOOLCHAINS.flatMap((rivals) => rivals.find(({ signs }) => hasAny(signs)) ?? []);
  const runScript = found.find((each) => each.runScript)?.runScript;
  const scripts = runScript ? scriptsIn(root) : {};
  const run = (script: string) => `${runScript} ${script}`.replace(/^(p?npm) run test$/, "$1 test");
  // npm runs these around the tests. One that is no audit stays, since it may build what the tests need.
  const steps = ["pretest", "test", "posttest"].filter((script) => scripts[script]);
  const audits = steps.filter((step) => runScript === "npm run" && step !== "test" && AUDIT.test(scripts[step] ?? ""));
  const withoutAudits = steps
    .filter((step) => !audits.includes(step))
    .map((step) => (step === "test" ? `${run(step)} --ignore-scripts` : run(step)));

  const setups = found.flatMap(({ setup }) => setup ?? []);
  const tests = [
    ...(scripts.test ? [audits.length > 0 ? withoutAudits.join(" && ") : run("test")] : []),
    ...found.flatMap(({ check, needsPytest }) => (check && (!needsPytest || hasAny(PYTEST_SIGNS)) ? check : [])),
  ];
  if (setups.length + tests.length === 0) return undefined;
  const named = NAMED_SCRIPTS.filter((script) => scripts[script]).map((script) => [script, run(script)]);
  const settings = {
    setup: setups.join("\n") || undefined,
    check: tests.join("\n") || undefined,
    checks: named.length > 0 ? Object.fromEntries(named) : undefined,
  };
  const remarks = audits.map(
    (step) => `# The check leaves out the script ${step}, because an audit needs the network.\n`,
  );
  return HEADING + remarks.join("") + stringify(settings, { lineWidth: 0 });
}

function scriptsIn(root: string): Record<string, string> {
  try {
    const { scripts } = manifestSchema.parse(JSON.parse(readTextIfPresent(join(root, "package.json")) ?? ""));
    return Object.fromEntries(
      Object.entries(scripts).filter(([, text]) => text.trim() && !PLACEHOLDER_SCRIPT.test(text)),
    );
  } catch {
    // A manifest that cannot be read has no scripts to propose.
    return {};
  }
}
