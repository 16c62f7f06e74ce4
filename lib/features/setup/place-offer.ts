import type { Config, Endpoint } from "../../board/config";
import type { Offer } from "../../board/offer";
import type { ConfigFile } from "../../config/edit/file";
import type { Change } from "../../config/edit/nodes";
import { urlOf } from "../../config/models";
import { addition } from "./rewrite";

/**
 * Fits an offer into a config whose entries all stay as they are. One that is the same as the offer's is used in its
 * place, so that a server keeps one set of limits and prices. What is added gets a name that is not taken.
 */
export function placeOffer(offer: Offer, config: Config, file: ConfigFile): { profile: string; changes: Change[] } {
  const { endpoints = {}, profiles = {} } = config;
  const changes: Change[] = [];
  const wanted = { ...offer.profile };
  const { endpoint } = offer;
  if (endpoint) {
    const same = Object.entries(endpoints).find(([, known]) => reachesTheSame(known, endpoint))?.[0];
    const name = same ?? spareName(offer.name, endpoints);
    if (!same) changes.push(...addition(file, "endpoint", name, endpoint));
    wanted.model &&= name + wanted.model.slice(offer.name.length);
  }
  // A profile of another name was written for a purpose of its own.
  const profile = spareName(
    offer.name,
    profiles,
    ({ model, agent }) => model === wanted.model && agent === wanted.agent,
  );
  if (!Object.hasOwn(profiles, profile)) changes.unshift(...addition(file, "profile", profile, wanted));
  return { profile, changes };
}

/** A server of one's own is offered with no key, and may well have one in the config. */
function reachesTheSame(known: Endpoint, offered: Endpoint): boolean {
  if (offered.url !== undefined && !URL.canParse(offered.url)) return false;
  return urlOf(known) === urlOf(offered) && (offered.keyEnv === undefined || known.keyEnv === offered.keyEnv);
}

function spareName<Entry>(name: string, entries: Record<string, Entry>, willDo?: (entry: Entry) => boolean): string {
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? name : `${name}-${number}`;
    const entry = entries[candidate];
    if (entry === undefined || willDo?.(entry)) return candidate;
  }
}
