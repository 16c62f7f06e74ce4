import { isDeepStrictEqual } from "node:util";
import type { Card } from "../board/card";
import type { Config } from "../board/config";
import { takesProfile } from "../board/fan-out";
import type { Lineage } from "../board/lineage";
import type { Plan, PlannedCard } from "../board/plan";
import { PROJECT_KEYS, type Project, type ProjectKey, type ProjectTerms } from "../board/project";
import type { Swarm } from "../board/swarm";
import { commandFromRoot, globsFromRoot, pathFromRoot } from "../config/project/from-root";
import { checkOf } from "../config/project/merge";
import { WORKTREE_KEYS } from "./check-safeguards";
import type { Layout } from "./layout";

const NO_LINEAGE: Lineage = { declined: [], unreviewed: [], inherited: {} };

/** A swarm stores `copy: []` and `review: false` just as it stores an absent key, but only an absent key inherits. */
export function lineageOf(plan: Plan, { cards }: Pick<Layout, "cards">): Lineage | null {
  const declined = PROJECT_KEYS.filter((key) => key !== "rehearse" && plan[key] !== undefined && isNothing(plan[key]));
  const unreviewed = cards.flatMap(({ key, review }) => (review === false ? key : []));
  if (plan.workspace === "dir") return { ...NO_LINEAGE, declined, unreviewed, inPlace: true };
  return declined.length + unreviewed.length > 0 ? { ...NO_LINEAGE, declined, unreviewed } : null;
}

export function declining(declined: ProjectKey[], { lineage }: Swarm): Lineage | null {
  if (lineage?.inPlace) return { ...NO_LINEAGE, declined, inPlace: true };
  return declined.length > 0 ? { ...NO_LINEAGE, declined } : null;
}

/** The lineage of a draft in which this card has been added or edited. */
export function lineageWith({ lineage }: Swarm, key: string, { review }: PlannedCard): Lineage | null {
  const others = lineage?.unreviewed.filter((each) => each !== key) ?? [];
  if (review === false) return { ...NO_LINEAGE, ...lineage, unreviewed: [...others, key] };
  return lineage && { ...lineage, unreviewed: others };
}

/** Whether this key of the swarm is still as the project file gave it. */
export function isInherited(swarm: Swarm, key: ProjectKey): boolean {
  return isDeepStrictEqual(swarm.lineage?.inherited[key], swarm[key]);
}

/** Fills in what a draft's plan left unsaid, as if the project's keys had been written there. */
export function inherit<Records extends { swarm: Swarm; cards: Card[] }>(
  records: Records,
  project: Project | undefined,
  config: Config,
): Records {
  if (!project) return records;
  const { swarm: own } = records;
  const lineage = own.lineage ?? NO_LINEAGE;
  const offered = termsOf(project, config);
  const keys = PROJECT_KEYS.filter(
    (key) =>
      isSaid(key, offered[key]) && !isSaid(key, own[key]) && !lineage.declined.includes(key) && applies(key, own),
  );
  const inherited: Partial<Pick<Swarm, ProjectKey>> = Object.fromEntries(keys.map((key) => [key, offered[key]]));
  const workspace = own.workspace ?? (WORKTREE_KEYS.some((key) => key in inherited) ? "worktree" : null);
  const swarm = { ...own, ...inherited, workspace, lineage: { ...lineage, inherited } };

  return { ...records, swarm, cards: records.cards.map(heirOf(swarm)) };
}

/** Returns the function that gives a card the profile and the review that its swarm inherited, if it has none. */
export function heirOf({ lineage }: Swarm): (card: Card) => Card {
  const inherited: Partial<Pick<Swarm, "profile" | "review">> = lineage?.inherited ?? {};
  const unreviewed = new Set(lineage?.unreviewed);
  return (card) => {
    const profile = card.profile ?? (takesProfile(card) ? inherited.profile : null) ?? null;
    const review = card.review ?? (unreviewed.has(card.key) ? null : inherited.review) ?? null;
    return profile === card.profile && review === card.review ? card : { ...card, profile, review };
  };
}

/** Takes the keys that affect checks from the current project file. Keys that came from the plan or from an edit stay. */
export function inheritAnew(swarm: Swarm, project: Project | undefined, config: Config): Swarm {
  if (!project) return swarm;
  const unsaid = { setup: null, copy: [], check: null, protect: [], holdout: [] };
  const stale = Object.entries(unsaid).filter(([key]) => isInherited(swarm, key as keyof typeof unsaid));
  const heir = inherit({ swarm: { ...swarm, ...Object.fromEntries(stale) }, cards: [] }, project, config).swarm;
  const { setup, copy, check, protect, holdout, lineage } = heir;
  const inherited = { ...swarm.lineage?.inherited, ...lineage?.inherited };
  return { ...swarm, setup, copy, check, protect, holdout, lineage: { ...NO_LINEAGE, ...lineage, inherited } };
}

function termsOf(project: Project, config: Config): ProjectTerms {
  const { settings, way } = project;
  const { setup, copy, check, protect, holdout } = settings;
  return {
    ...settings,
    setup: setup?.trim() && commandFromRoot(setup, way),
    check: check && checkOf(check, config, project),
    copy: copy?.map((path) => pathFromRoot(path, way)),
    holdout: holdout?.map((path) => pathFromRoot(path, way)),
    protect: protect && globsFromRoot(protect, way),
  };
}

/** An empty scratch directory has no project to check. */
function applies(key: ProjectKey, { workspace }: Swarm): boolean {
  if (key === "check") return workspace !== "scratch";
  return (workspace ?? "worktree") === "worktree" || !WORKTREE_KEYS.some((each) => each === key);
}

function isSaid(key: ProjectKey, value: unknown): boolean {
  return value !== undefined && value !== null && (key === "rehearse" || !isNothing(value));
}

function isNothing(value: unknown): boolean {
  return value === false || value === "" || (Array.isArray(value) && value.length === 0);
}
