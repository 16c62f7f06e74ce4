import type { Policy } from "../../board/profile";
import type { Project, ProjectSettings } from "../../board/project";
import type { Swarm } from "../../board/swarm";
import { policyWith } from "../../config/project/merge";
import type { Services } from "../call";
import { placeOf } from "./place";
import { standingOf } from "./standing";

/* Three ways to ask which project file applies to a swarm. Each returns nothing if there is none. */

export type Site = { dir?: Swarm["dir"]; workspace?: Swarm["workspace"] };

/** For a swarm that starts now. Refuses unless the file on the disk is the one that the owner trusted. */
export function projectInForce(site: Site, services: Services): Project | undefined {
  return projectAt(site, services, (root) => {
    const { obstacle, reading } = standingOf(root, services);
    if (obstacle) throw obstacle;
    return reading?.settings;
  });
}

/** As it was last trusted, whatever has become of the file since. */
export function trustedProject(site: Site, services: Services): Project | undefined {
  return projectAt(site, services, (root) => services.store.trustedProjects.find(root)?.settings);
}

/**
 * For a draft, which may name the profiles of a file that is yet to be trusted. Of those it is told only what kind of
 * worker each is. It gets no named check, since a name that is later withdrawn would be run as a command.
 */
export function expectedProject(site: Site, services: Services): Project | undefined {
  return projectAt(site, services, (root) => {
    const { status, reading, trusted } = standingOf(root, services);
    if (status === "trusted" || !reading) return trusted?.settings;
    const { profile, review, profiles = {} } = reading.settings;
    const bare = Object.entries(profiles).map(
      ([name, { description, agent, acp, command, external, model, tools }]) => [
        name,
        { description, agent, acp, command, external, model, tools },
      ],
    );
    return {
      ...trusted?.settings,
      profile: profile ?? trusted?.settings.profile,
      review: trusted?.settings.review || review,
      profiles: { ...Object.fromEntries(bare), ...trusted?.settings.profiles },
    };
  });
}

/** The config's own policy, and that of each trusted project. */
export function everyPolicy({ config, store }: Services): Policy[] {
  const projects = store.trustedProjects.all().map(({ settings }) => ({ settings, way: [] }));
  return [undefined, ...projects].map((project) => policyWith(config.current, project));
}

function projectAt(
  { dir, workspace }: Site,
  services: Services,
  settingsAt: (root: string) => ProjectSettings | undefined,
): Project | undefined {
  const place = placeOf(dir, services);
  const settings = place && settingsAt(place.root);
  // A scratch directory has no root to go up to.
  return settings && { settings, way: workspace === "scratch" ? [] : place.way };
}
