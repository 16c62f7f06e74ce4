import { isNotFound, Refusal } from "../../board/refusal";
import { type InputValues, NothingNew } from "../../board/saved-plan";
import { closest } from "../../board/words";
import { newId } from "../../system/ids";
import { printAnswer } from "../cards/wait";
import { control } from "../control/control";
import { EXIT } from "../exit";
import { findSubject } from "../find";
import { explainToken } from "../github-token";
import { print } from "../output";
import { watchToResult } from "../run/follow";
import { Link } from "../run/link";
import { type RunOptions, seeThrough } from "../run/run";
import { printable, warn } from "../terminal";
import { inPlainWords } from "./output";

type StartOptions = RunOptions & { input?: InputValues };

/** Starts the saved plan of this name, or else the draft. Returns the exit code. */
export async function start(name: string, { input, ...options }: StartOptions): Promise<number> {
  const link = await Link.open();
  if (input === undefined) {
    const { plans } = await link.persist((client) => client.listPlans({}), 3);
    const names = plans.map((plan) => plan.name);
    if (!names.includes(name)) return startDraft(name, names, options, link);
  }
  const request = { name, inputs: input, wait: 0, idempotencyKey: newId() };
  const submitted = link.persist((client) => client.startPlan(request), 3).catch(inPlainWords);
  try {
    return await seeThrough(submitted, options, link);
  } catch (error) {
    if (!(error instanceof NothingNew)) explainToken(error);
    print(options, { nothingNew: true, reason: error.message }, printable(error.message));
    return EXIT.done;
  }
}

async function startDraft(name: string, plans: string[], options: RunOptions, link: Link): Promise<number> {
  try {
    const waits = options.timeout !== undefined && !options.detach;
    return await (waits ? startAndWait(name, options, link) : control("start", name, options));
  } catch (error) {
    if (!isNotFound(error)) throw error;
    const guess = closest(name, plans);
    const advice = guess ? ` Did you mean "${guess}"?` : "";
    throw new Refusal("not_found", `${error.message}\nNo saved plan has that name either.${advice}`);
  }
}

/** As for `muster add`, a limit on the wait asks for a wait. */
async function startAndWait(name: string, options: RunOptions, link: Link): Promise<number> {
  const { client } = link.connection;
  const { kind, id } = await findSubject(client, name);
  if (kind === "card") return printAnswer(await client.queueCard({ id }), link, options);
  warn((await client.startSwarm({ id })).warnings);
  return watchToResult(id, options, link);
}
