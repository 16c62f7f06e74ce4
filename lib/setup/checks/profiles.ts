import { chainOf, type Profile } from "../../board/profile";
import { messageOf } from "../../board/refusal";
import { count, list } from "../../board/words";
import { findModel, isPriced, type ModelChoice, missingKey, usesGateway } from "../../config/models";
import { proxyOf } from "../../config/proxy";
import type { Machine } from "../../runners/environment";
import { mcpServersIn } from "../../runners/model/tools/toolbox";
import { newId } from "../../system/ids";
import { Processes } from "../../system/processes/processes";
import { type Finding, fine, problem } from "./finding";
import { checkListing, listModels } from "./models";
import { checkPrograms } from "./programs";
import { checkTemporal } from "./temporal";

/** What the checks start is no run's, so it gets a helper process of its own. */
export async function checkProfiles(profiles: Profile[], machine: Omit<Machine, "processes">) {
  const processes = new Processes();
  const check = profileChecker({ ...machine, processes });
  const checks = profiles.map(async (each) => ({ name: each.name, kind: each.kind, findings: await check(each) }));
  return Promise.all(checks).finally(() => processes.close());
}

/** Profiles share endpoints and MCP servers, and each of those is tried only once. */
function profileChecker(machine: Machine): (profile: Profile) => Promise<Finding[]> {
  const { env } = machine;
  const config = machine.config();
  const listingOf = oncePerKey<Awaited<ReturnType<typeof listModels>>>();
  const trialOf = oncePerKey<Finding>();

  async function checkModel(choice: ModelChoice, proxy: string | undefined): Promise<Finding> {
    const missing = missingKey(choice, env);
    if (missing) return problem(missing);
    return checkListing(
      choice,
      await listingOf(`${proxy} ${choice.endpointName}`, () => listModels(choice, proxy, env)),
    );
  }

  async function checkHere(profile: Profile, proxy: string | undefined) {
    const names = mcpServersIn(profile.tools);
    const variables = new Set([...profile.env, ...names.flatMap((name) => config.mcpServers?.[name]?.env ?? [])]);
    const [programs, servers] = await Promise.all([
      checkPrograms(profile, env),
      Promise.all(names.map((name) => trialOf(`${proxy} ${name}`, () => tryMcpServer(name, proxy, machine)))),
    ]);
    return { programs, servers, variables: [...variables].map((name) => checkVariable(name, env)) };
  }

  async function checkQueue(queue: string) {
    const elsewhere = fine(
      `Its programs and variables are those of the machines that serve "${queue}", so they are not checked here.`,
    );
    return { programs: [elsewhere], servers: [await trialOf("temporal", () => checkTemporal(machine))], variables: [] };
  }

  return async (profile) => {
    const proxy = proxyOf(profile, config);
    const chain = usesGateway(profile, config) ? chainOf(profile).map((model) => findModel(model, config)) : [];
    const choices = chain.filter((choice) => typeof choice !== "string");
    const [models, workplace] = await Promise.all([
      Promise.all(choices.map((choice) => checkModel(choice, proxy))),
      profile.queue === undefined ? checkHere(profile, proxy) : checkQueue(profile.queue),
    ]);
    const unpriced = profile.budgetUsd === null ? [] : choices.filter((choice) => !isPriced(choice));
    return [
      ...workplace.programs,
      ...models,
      ...workplace.servers,
      ...unpriced.map(lacksPrice),
      ...workplace.variables,
    ];
  };
}

async function tryMcpServer(server: string, proxy: string | undefined, machine: Machine): Promise<Finding> {
  const { connectTo } = await import("../../runners/model/tools/mcp/connection");
  try {
    const visit = { machine, runId: newId(), cwd: process.cwd(), proxy, signal: new AbortController().signal };
    const { offers, close } = await connectTo(server, visit);
    await close();
    const names = offers.map(({ name }) => name);
    if (names.length === 0) return problem(`The MCP server "${server}" has no tools. Take it out of "tools".`);
    return fine(`The MCP server "${server}" has ${count(names.length, "tool")}: ${list(names, 8)}.`);
  } catch (error) {
    return problem(messageOf(error));
  }
}

function lacksPrice({ reference, endpointName }: ModelChoice): Finding {
  const fix = `Give the endpoint "${endpointName}" its "prices", or "free: true".`;
  return problem(`${reference} has no price, so the budget in USD cannot stop it. ${fix}`);
}

function checkVariable(name: string, env: NodeJS.ProcessEnv): Finding {
  if (env[name] !== undefined) return fine(`${name} is set.`);
  return problem(`${name} is not set. Set it where Muster starts, or take it out of "env".`);
}

function oncePerKey<Value>(): (key: string, work: () => Promise<Value>) => Promise<Value> {
  const started = new Map<string, Promise<Value>>();
  return (key, work) => {
    const result = started.get(key) ?? work();
    started.set(key, result);
    return result;
  };
}
