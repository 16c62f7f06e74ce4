import type { Profile } from "../board/profile";
import { list } from "../board/words";

/** Finishes the sentence "Only the owner may …". */
export function objectionToCheck(check: string, profile: Profile, named: string[]): string | undefined {
  if (profile.check !== null && profile.check !== check)
    return `replace the check of the profile "${profile.name}". Leave "check" out.`;
  if (named.includes(check)) return undefined;
  return `give a command as "check". ${named.length > 0 ? `Choose from ${list(named, 20)}.` : "The config names no checks."}`;
}
