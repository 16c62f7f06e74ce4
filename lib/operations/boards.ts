import { isAbsolute, resolve } from "node:path";
import type { Board } from "../board/board";
import { isResting } from "../board/profile-health";
import { type Fault, refuse, refuseFaults } from "../board/refusal";
import { allowsBoard, allowsProfile } from "../board/token";
import { oneNamed } from "../board/unknown-name";
import { policyWith } from "../config/project/merge";
import { checkProfileName } from "../plan/check-card";
import type { Transaction } from "../store/transaction";
import { expandTilde, isDirectory } from "../system/files";
import { type Call, change, type Handlers } from "./call";
import { choiceIn } from "./place-choice";
import { expectedProject, trustedProject } from "./project/lookup";
import { usualBoard } from "./rights";
import { choicesOf } from "./usable-models";

export const boardHandlers = {
  listBoards: (_, { store, scope }) => ({ boards: store.boards.all().filter(({ name }) => allowsBoard(scope, name)) }),

  createBoard({ name, ...written }, call) {
    const settings = { dir: null, profile: null, ...settingsIn(written, null, call) };
    return change(call, (tx) => {
      const board = { name, ...settings, createdAt: tx.now };
      addBoard(tx, board);
      return board;
    });
  },

  changeBoard({ name, ...written }, call) {
    const settings = settingsIn(written, call.store.boards.all().find((each) => each.name === name)?.dir, call);
    return change(call, (tx) => {
      const board = { ...oneNamed("board", name, tx.store.boards.all()), ...settings };
      tx.write.boards.update(board);
      tx.record("board.changed", null, null, { name });
      return board;
    });
  },

  listProfiles({ board: named, swarm, dir }, call) {
    const { config, dispatcher, gateway, store, scope } = call;
    const current = config.fresh();
    const board = store.boards
      .all()
      .find(({ name }) => name === (named ?? usualBoard(call)) && allowsBoard(scope, name));
    const site = swarm === undefined ? { dir: choiceIn({ dir }, call).dir ?? board?.dir } : store.swarms.get(swarm);
    const project = (call.actor.role === "owner" ? expectedProject : trustedProject)(site, call);
    const profiles = policyWith(current, project).profiles.filter(({ name }) => allowsProfile(scope, name));
    const usual = project?.settings.profile ?? board?.profile ?? null;
    const resting = store.streaks.all().filter(isResting);
    const { slots } = dispatcher.scheduler;
    return {
      profiles: profiles.map((profile) => ({
        ...profile,
        models: choicesOf(profile, call).map((choice) => gateway.factsOf(choice)),
        project: !Object.hasOwn(current.profiles ?? {}, profile.name ?? ""),
        resting: resting.find((streak) => streak.profile === profile.name)?.error ?? null,
        workers: { busy: slots.busyFor(profile.name), limit: slots.capacity.profiles.get(profile.name ?? "") ?? null },
      })),
      usual: allowsProfile(scope, usual) ? usual : null,
    };
  },
} satisfies Partial<Handlers>;

export function addBoard(tx: Transaction, board: Board): void {
  if (!tx.write.boards.insert(board)) refuse(`There is already a board "${board.name}". Choose another name.`);
  tx.record("board.created", null, null, { name: board.name });
}

/** Returns only the settings that were given. An empty text means none. */
function settingsIn(
  written: { dir?: string; profile?: string },
  presentDir: string | null | undefined,
  call: Call,
): Partial<Pick<Board, "dir" | "profile">> {
  const dir = written.dir ? expandTilde(written.dir) : null;
  const profile = written.profile || null;
  const config = call.config.fresh();
  const project = expectedProject({ dir: written.dir === undefined ? presentDir : dir }, call);
  const faults: Fault[] = [...checkProfileName(profile, ["profile"], policyWith(config, project))];
  if (dir && !(isAbsolute(dir) && isDirectory(dir))) {
    faults.push({ path: ["dir"], message: `There is no directory "${dir}". Give the whole path of one that exists.` });
  }
  refuseFaults(faults);
  return {
    ...(written.dir !== undefined && { dir: dir && resolve(dir) }),
    ...(written.profile !== undefined && { profile }),
  };
}
