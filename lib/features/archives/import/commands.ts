import type { Archive, ArchivedSwarm } from "../../../board/archive";
import type { Policy, Profile } from "../../../board/profile";
import { Refusal } from "../../../board/refusal";
import type { SandboxSetting } from "../../../board/sandbox";
import { count } from "../../../board/words";
import type { ImportedArchive } from "../../../contract/archives";

type Commands = ImportedArchive["commands"];
type Found = [command: string | null | undefined, where: string];

const MOST_LISTED = 50;

/** All that these swarms could have this machine run. A run's own profile is only a record, and is never run again. */
export function commandsIn(swarms: ArchivedSwarm[], policies: Archive["policies"]): Commands {
  // A done card's check is run again as it was under its last run's policy.
  const used = swarms.flatMap(({ policy, runs }) => [policy, ...runs.map((run) => run.policy)]);
  const frozen = new Set(used.flatMap((policy) => (policy === null ? [] : (policies[policy] ?? []))));
  const places = new Map<string, string>();
  for (const [command, where] of [...swarms.flatMap(ofSwarm), ...[...frozen].flatMap(ofPolicy)]) {
    if (typeof command === "string" && !places.has(command)) places.set(command, where);
  }
  return [...places].map(([command, where]) => ({ command, where }));
}

export function refuseCommands(commands: Commands): never {
  // Quoted, so that no command can hide behind a line break or a terminal's control codes.
  const lines = commands.slice(0, MOST_LISTED).map(({ command, where }) => `  ${where}: ${JSON.stringify(command)}`);
  const more = commands.length > MOST_LISTED ? [`  and ${commands.length - MOST_LISTED} more`] : [];
  const opening = `Nothing was imported, because the archive has ${count(commands.length, "command")}:`;
  const advice = "If you trust them, import it with --allow-commands (in the API, allowCommands=true).";
  throw new Refusal("forbidden", [opening, ...lines, ...more, advice].join("\n"));
}

function ofSwarm({ title, setup, check, sandbox, cards }: ArchivedSwarm): Found[] {
  return [
    [setup, `the set-up of ${JSON.stringify(title)}`],
    [check, `the check of ${JSON.stringify(title)}`],
    [sandboxWords(sandbox), `the swarm ${JSON.stringify(title)}`],
    ...cards.flatMap(({ key, run, check, sandbox: own }): Found[] => [
      [run, `the card ${JSON.stringify(key)}`],
      [sandboxWords(own), `the card ${JSON.stringify(key)}`],
      [check, `the check of the card ${JSON.stringify(key)}`],
    ]),
  ];
}

function ofPolicy({ profiles, checks }: Policy): Found[] {
  return [
    ...Object.entries(checks).map(([name, command]): Found => [command, `the check ${JSON.stringify(name)}`]),
    ...profiles.flatMap((profile) =>
      powersOf(profile).map((power): Found => [power, `the profile ${JSON.stringify(profile.name)}`]),
    ),
  ];
}

/** A tool that runs programs is as good as a command, and a proxy or a variable can carry this machine's keys away. */
function powersOf({ command, check, acp, agent, tools, proxy, env, sandbox }: Profile): Found[0][] {
  return [
    command,
    check,
    acp?.join(" ") ?? agent,
    ...tools.filter((tool) => !["read", "write", "delegate"].includes(tool)).map((tool) => `(the tool ${tool})`),
    proxy && `(requests through ${proxy})`,
    ...env.map((name) => `(the variable ${name})`),
    sandboxWords(sandbox),
  ];
}

/** Even `true` counts, since it takes the place of a setting in the config that may be stricter. */
function sandboxWords(setting: SandboxSetting | null = null): Found[0] {
  return setting === null ? null : `(sandbox: ${JSON.stringify(setting)})`;
}
