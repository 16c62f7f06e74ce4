import type { Card } from "../../board/card";
import { mayWrite } from "../../board/delegation";
import { profilesOfCandidates } from "../../board/fan-out";
import { findProfile, type Policy } from "../../board/profile";
import { refuseInput } from "../../board/refusal";
import type { Swarm } from "../../board/swarm";

/** Candidates that can write must not share a directory. */
export function requireApart(card: Card, { workspace, dir }: Swarm, policy: Policy): void {
  const writes = (name: string | null) => {
    const profile = findProfile(policy, name);
    return profile?.kind !== "model" || mayWrite(profile, policy);
  };
  if (workspace !== "dir" || !profilesOfCandidates(card).some(writes)) return;
  const advice = 'Use "workspace: worktree" in a git repository, or "workspace: scratch".';
  refuseInput(`The candidates of "${card.key}" would all write straight into ${dir}. ${advice}`);
}
