import { isAbsolute, join } from "node:path";
import { DEFAULT_BOARD } from "../../board/board";
import { PROJECT_FILE } from "../../board/project-trust";
import { badInput, refuse } from "../../board/refusal";
import { oneNamed } from "../../board/unknown-name";
import { changesBetween, grantsIn, inPlainSight } from "../../config/project/describe";
import { digestOf } from "../../config/project/read";
import type { ProjectView } from "../../contract/projects";
import { expandTilde, isDirectory } from "../../system/files";
import { type Call, change, type Handlers } from "../call";
import { placeOf } from "./place";
import { type Standing, standingOf } from "./standing";

const NOWHERE: ProjectView = {
  ...{ status: "none", root: null, path: null, digest: null, trustedAt: null },
  ...{ problem: null, changes: [], grants: [] },
};

export const projectHandlers = {
  getProject(where, call) {
    call.config.fresh();
    const root = rootOf(where, call);
    return root === undefined ? NOWHERE : viewOf(standingOf(root, call));
  },

  trustProject({ digest, ...where }, call) {
    call.config.fresh();
    const root =
      rootOf(where, call) ?? refuse(`That directory is not in a git repository, so it has no ${PROJECT_FILE}.`);
    return change(call, (tx) => {
      const standing = standingOf(root, call);
      const { status, reading, obstacle } = standing;
      if (status === "faulty") throw obstacle;
      if (status === "none") refuse(`There is no project file in ${root}. \`muster init\` proposes one.`);
      if (digest !== digestOf(reading?.files ?? {})) {
        refuse(`${join(root, PROJECT_FILE)} has changed since it was shown, so nothing was trusted. Review it again.`);
      }
      if (status === "trusted") return viewOf(standing);
      if (reading) tx.write.trustedProjects.save({ root, digest, ...reading, trustedAt: tx.now });
      else tx.write.trustedProjects.remove(root);
      tx.record("project.trusted", null, null, { root, digest });
      return viewOf(standingOf(root, call));
    });
  },
} satisfies Partial<Handlers>;

function rootOf({ dir: written, board }: { dir?: string; board?: string }, call: Call): string | undefined {
  const dir = written && expandTilde(written);
  if (dir && !(isAbsolute(dir) && isDirectory(dir))) {
    throw badInput([
      { path: ["dir"], message: `There is no directory "${dir}". Give the whole path of one that exists.` },
    ]);
  }
  return placeOf(dir || oneNamed("board", board ?? DEFAULT_BOARD, call.store.boards.all()).dir, call)?.root;
}

function viewOf({ root, status, reading, trusted, obstacle }: Standing): ProjectView {
  const files = reading?.files ?? {};
  const isSound = status !== "faulty" && status !== "none";
  return {
    status,
    root,
    path: join(root, PROJECT_FILE),
    digest: isSound ? digestOf(files) : null,
    trustedAt: trusted?.trustedAt ?? null,
    problem: obstacle ? inPlainSight(obstacle.message) : null,
    changes: isSound ? changesBetween(trusted?.files ?? {}, files) : [],
    grants: reading ? grantsIn(reading.settings) : [],
  };
}
