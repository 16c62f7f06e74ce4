import type { Inheritance } from "../board/card";
import type { Config } from "../board/config";
import type { Policy, Profile } from "../board/profile";
import { protocolMismatch } from "./protocols";

/** The models of a child that takes its parent's profile. The config's setting for children outranks that profile's. */
export function inheritanceOfHeir(parent: Profile, { delegation }: Policy, config: Config): Inheritance | null {
  const { model, fallback } = delegation;
  const own = { model: parent.model, fallback: parent.fallback };
  if (parent.kind === "model") return { parent: own, delegation: { model, fallback } };
  if (parent.kind !== "acp") return null;
  // An agent program cannot be given a model that speaks another protocol. It then keeps its own, with no fallback.
  const wanted = { ...parent, model: model ?? parent.model, fallback: fallback ?? parent.fallback };
  return {
    parent: own,
    delegation: protocolMismatch(wanted, config) ? { fallback: fallback && [] } : { model, fallback },
  };
}

/** The chain of a child that has its own profile. That profile's chain wins, unless the profile only inherited it. */
export function inheritanceOfNamed(child: Profile, parent: Profile, { delegation }: Policy): Inheritance | null {
  if (child.kind !== "model" || child.sources.fallback === "profile") return null;
  const fallback = parent.sources.fallback ? parent.fallback : null;
  return { parent: { fallback }, delegation: { fallback: delegation.fallback } };
}
