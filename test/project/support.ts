import { stringify } from "yaml";
import { systemClock } from "../../lib/system/clock";
import { serveHere } from "../support/agents";
import { repositoryIn } from "../support/repository";
import { newUser } from "../support/server";
import { tempDir } from "../support/temp";
import { withTokens } from "../support/tokens";

/** Its profile works only after the setup, and its check passes only after the profile's work. */
export const PROJECT = {
  setup: "touch installed",
  check: "test -e installed",
  protect: [".github"],
  profile: "coder",
  profiles: { coder: { command: 'test -e installed && echo done > "$MUSTER_CARD.txt"' } },
  checks: { lint: "test -e shared.txt" },
};

export const UNTRUSTED = /muster\.yaml.*`muster trust`/s;

const FILES = { "shared.txt": "one\n", ".gitignore": "installed\n.env.test\n", "web/app/page.txt": "page\n" };

/** A board whose directory is a repository with this project file, which is not trusted yet. */
export async function boardWithProject(project = PROJECT, config = {}, files = {}) {
  const board = withTokens(await serveHere(config, {}, { ...systemClock }));
  const repo = repositoryIn(tempDir(), { ...FILES, ...files, "muster.yaml": stringify(project) });
  await board.api.changeBoard({ name: "default", dir: repo.dir });
  return Object.assign(board, {
    repo,
    edit: (changes) => repo.write("muster.yaml", stringify({ ...project, ...changes })),
    trust: async () => board.api.trustProject({ digest: (await board.api.getProject({})).digest }),
    go: (plan) => board.api.createSwarm({ plan, wait: 80 }),
  });
}

export async function trustedBoard(...args) {
  const board = await boardWithProject(...args);
  await board.trust();
  return board;
}

/** Someone whose commands run in a repository with these files. */
export function userIn(files, config) {
  const user = newUser(config);
  const repo = repositoryIn(user.root, { ...FILES, ...files });
  return Object.assign(user, { repo, dir: repo.dir, say: (...args) => user.muster(args).ended });
}
