import type { z } from "zod";
import { configSchema } from "./config";
import { planSchema } from "./plan";

/** The keys of a plan that the project file may set for it. */
const termsSchema = planSchema.pick({
  setup: true,
  copy: true,
  check: true,
  protect: true,
  holdout: true,
  rehearse: true,
  review: true,
  profile: true,
});

export const projectSchema = termsSchema.extend(configSchema.pick({ profiles: true, checks: true }).shape);

export type ProjectTerms = z.output<typeof termsSchema>;
export type ProjectSettings = z.output<typeof projectSchema>;
export type ProjectKey = keyof ProjectTerms;
export const PROJECT_KEYS = termsSchema.keyof().options;

/** The text of the project file, and of each prompt file that it names, by their paths from the repository's root. */
export type ProjectFiles = Record<string, string>;

/** The project file as the owner last trusted it. */
export interface TrustedProject {
  root: string;
  digest: string;
  files: ProjectFiles;
  settings: ProjectSettings;
  trustedAt: number;
}

/** The project file as it applies to one swarm. */
export interface Project {
  settings: ProjectSettings;
  /** The folders that lead from the repository's root to the swarm's directory. */
  way: string[];
}
