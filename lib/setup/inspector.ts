import type { Inspector } from "../operations/setup/inspector";
import type { Home } from "../system/home";

/** Each part is loaded on first use, since most servers are never asked. */
export function inspectorOf(home: Home, env: NodeJS.ProcessEnv): Inspector {
  return {
    findOffers: async () => (await import("./offers")).findOffers(env),
    firstConfig: async (offers, chosen) => (await import("./config-text")).configText(offers, chosen),
    checkEndpoint: async (name, config) => (await import("./checks/endpoints")).checkEndpoint(name, config, env),
    async checkProfile(profile, config) {
      const { checkProfiles } = await import("./checks/profiles");
      return (await checkProfiles([profile], { home, env, config: () => config })).flatMap(({ findings }) => findings);
    },
  };
}
