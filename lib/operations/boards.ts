import { isAbsolute, resolve } from "node:path";
import { isResting } from "../board/profile-health";
import { badInput, type Fault } from "../board/refusal";
import { allowsBoard, allowsProfile } from "../board/token";
import { policyOf } from "../config/policy";
import { checkProfileName } from "../plan/check-card";
import { expandTilde, isDirectory } from "../system/files";
import { change, type Handlers } from "./call";

export const boardHandlers = {
  listBoards: (_, { store, scope }) => ({ boards: store.boards.all().filter(({ name }) => allowsBoard(scope, name)) }),

  createBoard({ name, dir: written, profile = null }, call) {
    const dir = written ? expandTilde(written) : null;
    const faults: Fault[] = [...checkProfileName(profile, ["profile"], policyOf(call.config.fresh()))];
    if (dir && !(isAbsolute(dir) && isDirectory(dir))) {
      faults.push({
        path: ["dir"],
        message: `There is no directory "${dir}". Give the whole path of one that exists.`,
      });
    }
    if (faults.length > 0) throw badInput(faults);
    return change(call, (tx) => {
      const board = { name, dir: dir && resolve(dir), profile, createdAt: tx.now };
      tx.addBoard(board);
      return board;
    });
  },

  listProfiles(_, { config, dispatcher, store, scope }) {
    const profiles = policyOf(config.fresh()).profiles.filter(({ name }) => allowsProfile(scope, name));
    const resting = store.streaks.all().filter(isResting);
    const { slots } = dispatcher.scheduler;
    return {
      profiles: profiles.map((profile) => ({
        ...profile,
        resting: resting.find((streak) => streak.profile === profile.name)?.error ?? null,
        workers: { busy: slots.busyFor(profile.name), limit: slots.capacity.profiles.get(profile.name ?? "") ?? null },
      })),
    };
  },
} satisfies Partial<Handlers>;
