import { join } from "node:path";
import type { ProjectSettings, TrustedProject } from "../../board/project";
import { PROJECT_FILE, Untrusted } from "../../board/project-trust";
import { type Fault, Refusal } from "../../board/refusal";
import { policyWith } from "../../config/project/merge";
import { digestOf, type ProjectReading, readProject } from "../../config/project/read";
import type { ProjectView } from "../../contract/projects";
import { checkProfileName } from "../../plan/check-card";
import { checkWorktreeKeys } from "../../plan/check-safeguards";
import type { Services } from "../call";

/** How a repository's project file, as it is on the disk now, stands with the owner. */
export interface Standing {
  root: string;
  status: ProjectView["status"];
  /** Absent if there is no file, or it is faulty. */
  reading?: ProjectReading;
  trusted?: TrustedProject;
  /** Why no swarm can start there. */
  obstacle?: Refusal;
}

export function standingOf(root: string, services: Services): Standing {
  const trusted = services.store.trustedProjects.find(root);
  let reading: ProjectReading | undefined;
  try {
    reading = readProject(root, services.config.current, (settings) => checkTerms(settings, services));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Its faults go in the message alone, or a client would look for their lines in the plan.
    return { root, trusted, status: "faulty", obstacle: new Refusal("wrong_state", error.message) };
  }
  if (!reading && !trusted) return { root, status: "none" };
  if (reading && digestOf(reading.files) === trusted?.digest) return { root, reading, trusted, status: "trusted" };
  // Removing the file also removes its check, so the owner must trust that like any other change.
  const status = !trusted ? "untrusted" : reading ? "changed" : "removed";
  const remedy = `To review and accept that, run \`muster trust\` in ${root}.`;
  const obstacle = new Untrusted(root, `${join(root, PROJECT_FILE)} ${CAUSES[status]} ${remedy}`);
  return { root, reading, trusted, status, obstacle };
}

const CAUSES = {
  untrusted: "can run commands, and is not trusted yet.",
  changed: "or a prompt file that it names has changed since it was trusted.",
  removed: "was trusted, and is gone, so swarms would start without what it set.",
};

function* checkTerms(settings: ProjectSettings, { config }: Services): Generator<Fault> {
  const policy = policyWith(config.current, { settings, way: [] });
  yield* checkWorktreeKeys(settings);
  yield* checkProfileName(settings.profile, ["profile"], policy);
  if (typeof settings.review === "string") yield* checkProfileName(settings.review, ["review"], policy);
}
