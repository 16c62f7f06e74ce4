import { createHash } from "node:crypto";
import { constants, createReadStream, existsSync } from "node:fs";
import { lstat, readdir, readlink } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { isDeepStrictEqual } from "node:util";
import type { Design, Experiment } from "../../board/experiment";
import type { Plan } from "../../board/plan";
import { findProfile, type Policy } from "../../board/profile";
import { list } from "../../board/words";
import type { Services } from "../../operations/call";
import { mayDelegate, withDelegates } from "../../operations/take-up-config";
import { layOut } from "../../plan/layout";
import type { JudgeFile } from "../../store/experiments";
import { found } from "../../store/found";
import type { Store } from "../../store/store";

/* What has changed since an experiment froze its settings and its files. Each change is a noun, as in `the profile "a"`. */

/** An experiment that is ready to be stored, with its files copied under its id. */
interface Frozen {
  id: string;
  design: Design;
  policy: Policy;
  judgeFiles: JudgeFile[];
}

export async function changesSince(earlier: Experiment, now: Frozen, { store, home }: Services): Promise<string[]> {
  const changes = changedSettings(earlier, now.policy, store);
  for (const [index, { name, plans }] of now.design.variants.entries())
    if (differ(plans, earlier.design.variants[index]?.plans)) changes.push(`the plan of "${name}"`);
  for (const [task, { name }] of now.design.tasks.entries()) {
    const filesOf = (id: string) => digestsOf(join(home.experiment(id), `task-${task}`));
    const files = differences(await filesOf(earlier.id), await filesOf(now.id));
    if (files.length > 0) changes.push(`the files of "${name}" (${list(files)})`);
    const judgeOf = (all: JudgeFile[]) =>
      new Map(all.flatMap((file) => (file.task === task ? [[file.path, [file.mode, file.content]] as const] : [])));
    const judged = differences(judgeOf(store.experiments.judgeFilesOf(earlier.id, task)), judgeOf(now.judgeFiles));
    if (judged.length > 0) changes.push(`the judge of "${name}" (${list(judged)})`);
  }
  return changes;
}

/** Only the settings that its trials can use count, so that other edits to the config do not cost the experiment its progress. */
export function changedSettings({ design, policyId }: Experiment, now: Policy, store: Store): string[] {
  const then = found(store.policies.get(policyId), "policy", policyId);
  const named = new Set(design.variants.flatMap(({ plans }) => plans.flatMap(namesIn)));
  const used = withDelegates(
    then.profiles.filter(({ name }) => named.has(name)),
    then,
  );
  const delegates = used.some(mayDelegate);
  for (const { check } of used) named.add(check);
  // A setting that has only moved, say to `defaults`, is the same setting.
  const profiles = used.filter((was) => differ(was, { ...findProfile(now, was.name), sources: was.sources }));
  const checks = Object.keys(then.checks).filter(
    (name) => (delegates || named.has(name)) && then.checks[name] !== now.checks[name],
  );
  return [
    ...profiles.map(({ name }) => `the profile "${name}"`),
    ...checks.map((name) => `the check "${name}"`),
    ...(delegates && differ(then.delegation, now.delegation) ? ["the settings of delegation"] : []),
  ];
}

/** Whatever in a plan may be the name of a profile or of a check. */
function namesIn(plan: Plan): unknown[] {
  return [plan, ...layOut(plan).cards]
    .flatMap((each) => [each.profile, each.review, each.check, "bestOf" in each && each.bestOf])
    .flat();
}

/** As they would be stored. A key that a later Muster has added with no value is no difference. */
function differ(...pair: [unknown, unknown]): boolean {
  const [one, other] = pair.map((value) => JSON.parse(JSON.stringify([value], (_, each) => each ?? undefined)));
  return !isDeepStrictEqual(one, other);
}

function differences(before: Map<string, unknown>, after: Map<string, unknown>): string[] {
  const paths = new Set([...before.keys(), ...after.keys()]);
  return [...paths].filter((path) => !isDeepStrictEqual(before.get(path), after.get(path))).sort();
}

/** By path. It follows no link. */
async function digestsOf(root: string): Promise<Map<string, string>> {
  const digests = new Map<string, string>();
  async function read(path: string): Promise<void> {
    const file = join(root, path);
    const stats = await lstat(file);
    if (stats.isDirectory()) for (const entry of await readdir(file)) await read(join(path, entry));
    else if (stats.isSymbolicLink()) digests.set(path, `link ${await readlink(file)}`);
    else if (stats.isFile()) {
      const hash = createHash("sha256");
      await pipeline(createReadStream(file), hash);
      digests.set(path, `${stats.mode & constants.S_IXUSR} ${hash.digest("hex")}`);
    }
  }
  if (existsSync(root)) await read("");
  return digests;
}
