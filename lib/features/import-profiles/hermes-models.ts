import type { Endpoint } from "../../board/config";
import { SIZES } from "../../board/limits";
import { spelling } from "../../config/document/check";
import type { Draft } from "./draft";
import type { Entry } from "./entry";
import { API_MODES, PROVIDERS, providerAt, SIGNS_IN } from "./hermes-providers";
import { addressIn, asVariable, variableFor, variableIn, withoutKeys } from "./secrets";

/** Where a part of the file sends its requests. `server` is absent when that cannot be carried over. */
export interface Route {
  server?: { name: string; endpoint: Endpoint };
  model?: string;
}

/** Turns Hermes's providers into endpoints, and its models into `endpoint/model`. */
export class HermesModels {
  private readonly custom: Map<string, Entry>;

  constructor(
    root: Entry,
    private readonly draft: Draft,
  ) {
    const listed = (root.items("custom_providers") ?? []).map((item, index) =>
      root.child(`custom_providers.${index}`, item),
    );
    const all = [
      ...root.child("providers").children(),
      ...listed.map((entry) => [entry.text("name") ?? "", entry] as const),
    ];
    this.custom = new Map(all.map(([name, entry]) => [spelling(name), entry]));
  }

  /** What it leaves empty is inherited. */
  routeOf(entry: Entry, inherited: Route, model = entry.text("model")): Route {
    const provider = entry
      .text("provider")
      ?.toLowerCase()
      .replace(/^custom:|^(auto|main)$/g, "");
    const isOwn = (provider && provider !== "custom") || entry.get("base_url") !== undefined;
    const server = isOwn ? this.serverOf(entry, provider || undefined) : this.adjusted(entry, inherited.server);
    return { server, model: model ?? inherited.model };
  }

  /** Adds the endpoint, so that the config gets only those that something uses. */
  referenceTo({ server, model }: Route): string | undefined {
    if (!server || !model || withoutKeys(model) !== model || /\p{Cc}/u.test(model)) return undefined;
    if (server.name.length + model.length >= SIZES.keyCharacters - 5) return undefined;
    const name = this.draft.addServer("endpoints", server.name, server.endpoint);
    if (name && server.endpoint.keyEnv) this.draft.needs(server.endpoint.keyEnv, `for the endpoint "${name}"`);
    // Hermes takes OpenRouter's names for a provider's own models too.
    const own = server.endpoint.url ? model : model.replace(/^(anthropic|openai|google)\//, "");
    const direct = own.startsWith("claude-") && !server.endpoint.url ? own.replaceAll(".", "-") : own;
    return name && direct ? `${name}/${direct}` : undefined;
  }

  /** Nothing means inherit, and an empty list means no fallback. */
  chainOf(owner: Entry): string[] | undefined {
    const keys = ["fallback_providers", "fallback_model"].filter((key) => owner.get(key) !== undefined);
    const entries = keys.flatMap((key) =>
      (owner.items(key) ?? []).map((item, index) => owner.child(`${key}.${index}`, item)),
    );
    const chain = entries.flatMap((entry) => {
      const reference = this.referenceTo(this.routeOf(entry, {}));
      entry.listUnread();
      return (
        reference ??
        entry.note("", "Left out of the chain: it needs a model, and a provider that Muster can reach.") ??
        []
      );
    });
    if (entries.length > 0 && chain.length === 0)
      return owner.note(keys[0] ?? "", "No entry is left, so the inherited chain applies.");
    return keys.length > 0 ? [...new Set(chain)] : undefined;
  }

  private serverOf(entry: Entry, provider: string | undefined): Route["server"] {
    if (provider && SIGNS_IN.test(provider)) {
      entry.get("base_url");
      return entry.note(
        "provider",
        `Hermes signs in to "${provider}" in a way that Muster cannot. Add an endpoint with a key.`,
      );
    }
    const custom = provider ? this.custom.get(spelling(provider)) : undefined;
    const holder = [entry, custom].find((each) => each?.get("base_url") !== undefined);
    const address = holder && addressIn(holder, "base_url");
    if (holder && !address) return undefined;
    const usual = address ? providerAt(address.url) : provider;
    const known = PROVIDERS.get(usual ?? "");
    if (!address && !known)
      return entry.note("provider", `Muster knows no address for "${provider}". Give it a "base_url".`);

    const label = provider && provider !== "custom" ? provider : (usual ?? hostName(address?.url ?? ""));
    // A provider's usual key goes only to its own address, unless the file names another for it.
    const api =
      (known ?? PROVIDERS.get(provider ?? ""))?.api ?? (address?.url.endsWith("/anthropic") ? "anthropic" : "openai");
    const wantsKey = address?.stripped || PROVIDERS.get(provider ?? "")?.keyEnv;
    const endpoint: Endpoint = known
      ? { ...known, url: known.url && (address?.url ?? known.url) }
      : { api, url: address?.url, keyEnv: wantsKey ? variableFor(hostName(address?.url ?? "")) : undefined };
    const server = this.adjusted(
      entry,
      custom ? this.adjusted(custom, { name: label, endpoint }) : { name: label, endpoint },
    );
    custom?.listUnread();
    return server;
  }

  /** With the entry's own key and protocol. */
  private adjusted(entry: Entry, server: Route["server"]): Route["server"] {
    const [mode, key] = [entry.text("api_mode"), entry.text("api_key")];
    const named = entry.text("key_env") ?? entry.text("api_key_env");
    if (!server) return undefined;
    const api = API_MODES.get(spelling(mode ?? ""));
    if (mode && !api) entry.note("api_mode", "Left out, because Muster does not speak that protocol.");
    const variable = asVariable(named) ?? variableIn(named) ?? variableIn(key);
    const literal = !variable && (key ?? named) !== undefined;
    const keyEnv = variable ?? server.endpoint.keyEnv ?? (literal ? variableFor(server.name) : undefined);
    if (literal) entry.note(key ? "api_key" : "key_env", `The key is not copied. Set ${keyEnv} where Muster starts.`);
    return { name: server.name, endpoint: { ...server.endpoint, api: api ?? server.endpoint.api, keyEnv } };
  }
}

function hostName(url: string): string {
  const { hostname } = new URL(url);
  return /^(localhost|127\.|\[::1\])/.test(hostname) ? "local" : hostname.replace(/^api\./, "").replace(/\W+/g, "-");
}
