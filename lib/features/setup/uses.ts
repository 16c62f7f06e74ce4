import { hasEnded } from "../../board/card";
import type { Plan } from "../../board/plan";
import { findProfile } from "../../board/profile";
import { PROJECT_FILE } from "../../board/project-trust";
import { refuse } from "../../board/refusal";
import type { Swarm } from "../../board/swarm";
import { list } from "../../board/words";
import type { Use } from "../../contract/setup";
import type { Call } from "../../operations/call";
import { layOut } from "../../plan/layout";
import type { Store } from "../../store/store";

export type Named = "profile" | "endpoint";

/** The keys under which a plan, a card, a board or a profile can name each. */
const KEYS = { profile: ["profile", "review", "bestOf", "delegates"], endpoint: ["model", "fallback"] } as const;

type Naming = Partial<Record<(typeof KEYS)[Named][number], unknown>>;
type Holder = [words: string, namings: Naming[]];

const MOST_NAMED = 10;

export function requireUnused(noun: Named, name: string, force: boolean, call: Call): void {
  const uses = usesOf(noun, name, call);
  const blocking = uses.filter(({ blocks }) => blocks);
  const usedBy = (some: Use[]) =>
    `The ${noun} "${name}" is used by ${list(
      some.map(({ by }) => by),
      MOST_NAMED,
    )}.`;
  if (blocking.length > 0) refuse(`${usedBy(blocking)} Choose another there first.`);
  if (uses.length > 0 && !force) refuse(`${usedBy(uses)} Choose another there, or send "force" to remove it anyway.`);
}

/** All that names a profile or an endpoint of the config. */
export function usesOf(noun: Named, name: string, call: Call): Use[] {
  const isIt = (value: unknown) =>
    typeof value === "string" && (noun === "profile" ? value === name : value.trim().startsWith(`${name}/`));
  const namesIt = (naming: Naming) => KEYS[noun].some((key) => [naming[key]].flat().some(isIt));
  const usesAmong = (holders: Holder[], blocks: boolean) =>
    holders.flatMap(([by, namings]) => (namings.some(namesIt) ? { by, blocks } : []));
  const { store } = call;
  return [
    ...usesAmong(settings(call, noun === "profile" ? name : undefined), true),
    ...usesAmong([...savedWork(store), ...projects(store), ...swarms(noun, store)], false),
  ];
}

/** A profile that is among its own delegates takes that use along. */
function settings({ config, store }: Call, removed: string | undefined): Holder[] {
  const { profiles = {}, defaults = {}, delegation = {} } = config.fresh();
  const others = Object.entries(profiles).filter(([name]) => name !== removed);
  return [
    ...others.map(([name, written]): Holder => [`the profile "${name}"`, [written]]),
    ["the config's defaults", [defaults]],
    ["the settings for delegation", [delegation]],
    ...store.boards.all().map((board): Holder => [`the board "${board.name}"`, [board]]),
  ];
}

function savedWork({ schedules, savedPlans, templates }: Store): Holder[] {
  const within = (plan: Plan | undefined): Naming[] => (plan ? [plan, ...layOut(plan).cards] : []);
  const plans = new Map(savedPlans.all().map(({ name }) => [name, within(savedPlans.find(name)?.plan)]));
  return [
    ...schedules.all().map(({ name, plan }): Holder => [`the schedule "${name}"`, plans.get(plan) ?? []]),
    ...[...plans].map(([name, namings]): Holder => [`the saved plan "${name}"`, namings]),
    ...templates.all().map(({ name }): Holder => [`the template "${name}"`, within(templates.find(name)?.plan)]),
  ];
}

function projects({ trustedProjects }: Store): Holder[] {
  return trustedProjects
    .all()
    .map(({ root, settings }) => [
      `the ${PROJECT_FILE} of ${root}`,
      [settings, ...Object.values(settings.profiles ?? {})],
    ]);
}

/** A swarm that has started keeps its copy of the profiles, but reaches their models through the config as it is. */
function swarms(noun: Named, store: Store): Holder[] {
  const exposed = store.swarms.unsettled().filter(({ status }) => noun === "endpoint" || status === "draft");
  return exposed.map((swarm) => {
    const cards = store.cards.ofSwarm(swarm.id).filter(({ status }) => !hasEnded(status));
    const policy = store.policies.get(swarm.policyId);
    const names = new Set(cards.flatMap(({ profile, review, bestOf }) => [profile, review, bestOf].flat()));
    const frozen = [...names].flatMap(
      (name) => (typeof name === "string" && policy && findProfile(policy, name)) || [],
    );
    return [`the ${kindOf(swarm)} "${swarm.title}"`, [swarm, ...cards, ...frozen]];
  });
}

function kindOf({ status, loose }: Swarm): string {
  return status === "draft" ? "draft" : loose ? "card" : "swarm";
}
