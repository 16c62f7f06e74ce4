import { canWrite, chainOf, type Profile } from "../../../board/profile";
import { messageOf } from "../../../board/refusal";
import { count, list } from "../../../board/words";
import { findModel, type ModelChoice, missingKey, usesGateway } from "../../../config/models";
import { proxyOf } from "../../../config/proxy";
import { secretsIn } from "../../../config/secrets";
import { missingPrice } from "../../../gateway/cost";
import { Models, withoutAsking } from "../../../gateway/models";
import { fetchThrough } from "../../../gateway/transport";
import type { RunnerHost } from "../../../runners/environment";
import { mcpServersIn } from "../../../runners/model/tools/toolbox";
import { whyNoSandbox } from "../../../sandbox/confine";
import { newId } from "../../../system/ids";
import { Mask } from "../../../system/masking/mask";
import { Processes } from "../../../system/processes/processes";
import { type Finding, fine, problem } from "./finding";
import { leastContext } from "./least-context";
import { checkListing, listModels } from "./models";
import { checkPrograms } from "./programs";
import { checkTemporal } from "./temporal";

/** What the checks start is no run's, so it gets a helper process of its own. */
export async function checkProfiles(profiles: Profile[], host: Omit<RunnerHost, "processes">) {
  const processes = new Processes();
  const check = profileChecker({ ...host, processes });
  const checks = profiles.map(async (each) => ({ name: each.name, kind: each.kind, findings: await check(each) }));
  return Promise.all(checks).finally(() => processes.close());
}

/** Profiles share endpoints and MCP servers, and each of those is tried only once. */
function profileChecker(host: RunnerHost): (profile: Profile) => Promise<Finding[]> {
  const { env } = host;
  const config = host.config();
  const listingOf = oncePerKey<Awaited<ReturnType<typeof listModels>>>();
  const trialOf = oncePerKey<Finding & { toolBytes?: number }>();
  const models = new Models();

  async function checkModel(choice: ModelChoice, profile: Profile, proxy: string | undefined, toolBytes: number) {
    const missing = missingKey(choice, env);
    if (missing) return [problem(missing)];
    const listing = await listingOf(`${proxy} ${choice.endpointName}`, () => listModels(choice, proxy, env));
    const listed = checkListing(choice, listing);
    if (!listed.ok) return [listed];

    const { keyEnv } = choice.endpoint;
    const connection = { apiKey: keyEnv && env[keyEnv]?.trim(), fetch: await fetchThrough(proxy, env) };
    const model = (await models.study(choice, connection, profile.kind === "model")) ?? withoutAsking(choice);
    const needsTools = profile.kind === "acp" || profile.tools.length > 0;
    const { checkFigures, tryModel } = await import("./model-trial");
    const trial = await trialOf(`${proxy} ${choice.reference} ${needsTools}`, () =>
      tryModel(model, connection, needsTools),
    );
    return [listed, checkFigures(model, leastContext(profile, toolBytes)), trial];
  }

  async function checkHere(profile: Profile, proxy: string | undefined) {
    const names = mcpServersIn(profile.tools);
    const variables = new Set([...profile.env, ...names.flatMap((name) => config.mcpServers?.[name]?.env ?? [])]);
    const [programs, sandbox, servers] = await Promise.all([
      checkPrograms(profile, env),
      (profile.sandbox ?? config.sandbox ?? canWrite(profile)) ? trialOf("sandbox", () => checkSandbox(host)) : [],
      Promise.all(names.map((name) => trialOf(`${proxy} ${name}`, () => tryMcpServer(name, proxy, host)))),
    ]);
    return {
      programs: programs.concat(sandbox),
      servers,
      variables: [...variables].map((name) => checkVariable(name, env)),
    };
  }

  async function checkQueue(queue: string) {
    const elsewhere = fine(
      `Its programs and variables are those of the machines that serve "${queue}", so they are not checked here.`,
    );
    return {
      programs: [elsewhere],
      servers: [await trialOf("temporal", () => checkTemporal(host))],
      variables: [],
    };
  }

  return async (profile) => {
    const proxy = proxyOf(profile, config);
    const chain = usesGateway(profile, config) ? chainOf(profile).map((model) => findModel(model, config)) : [];
    const choices = chain.filter((choice) => typeof choice !== "string");
    const workplace = await (profile.queue === undefined ? checkHere(profile, proxy) : checkQueue(profile.queue));
    const toolBytes = workplace.servers.reduce((total, server) => total + (server.toolBytes ?? 0), 0);
    const ofModels = await Promise.all(choices.map((choice) => checkModel(choice, profile, proxy, toolBytes)));
    const unpriced = profile.budgetUsd === null ? [] : choices.flatMap((choice) => missingPrice(choice) ?? []);
    return [
      ...workplace.programs,
      ...ofModels.flat(),
      ...workplace.servers.map(({ ok, text }) => ({ ok, text })),
      ...unpriced.map(problem),
      ...workplace.variables,
    ];
  };
}

async function tryMcpServer(server: string, proxy: string | undefined, host: RunnerHost) {
  const { connectTo } = await import("../../../runners/model/tools/mcp/connection");
  try {
    const mask = new Mask(secretsIn(host.config(), host.env));
    const visit = { host, mask, runId: newId(), cwd: process.cwd(), proxy, signal: new AbortController().signal };
    const { offers, close } = await connectTo(server, visit);
    await close();
    const names = offers.map(({ name }) => name);
    if (names.length === 0) return problem(`The MCP server "${server}" has no tools. Take it out of "tools".`);
    const toolBytes = JSON.stringify(offers.map(({ description, inputSchema }) => [description, inputSchema])).length;
    const { command, sandbox = true } = host.config().mcpServers?.[server] ?? {};
    const caveat = command && sandbox ? " It was tried outside the sandbox, in which a confined run starts it." : "";
    const found = `The MCP server "${server}" has ${count(names.length, "tool")}: ${list(names, 8)}.${caveat}`;
    return { ...fine(found), toolBytes };
  } catch (error) {
    return problem(messageOf(error));
  }
}

async function checkSandbox(host: RunnerHost): Promise<Finding> {
  const obstacle = await whyNoSandbox(host);
  return obstacle ? problem(obstacle) : fine("The sandbox works.");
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
