import type { Offer } from "../../board/offer";
import { Refusal } from "../../board/refusal";
import { oneNamed } from "../../board/unknown-name";
import type { OfferView } from "../../contract/setup";
import type { Call, Handlers } from "../../operations/call";
import { rewrite } from "./rewrite";
import { withoutSecrets } from "./secrets";

export const offerHandlers = {
  listOffers: async (_, call) => ({ offers: (await findOffers(call)).map(offerView) }),

  async acceptOffer({ name, version, ...wishes }, call) {
    const known = await findOffers(call);
    const found = oneNamed("choice", name, known);
    if (found.lacks) throw new Refusal("bad_input", `There is no sign of "${name}" here. ${found.lacks}`);

    const chosen = adjusted(found, wishes);
    const offers = known.filter(({ lacks }) => !lacks).map((offer) => (offer === found ? chosen : offer));
    const { addOffers } = await import("./add-offers");
    let profile = name;
    const view = rewrite(version, call, (file) => {
      const { text, profiles } = addOffers(file, offers, [name]);
      profile = profiles[0] ?? name;
      return text;
    });
    return { ...view, profile };
  },
} satisfies Partial<Handlers>;

/** What looks at the machine is loaded on first use, since most servers are never asked. */
async function findOffers({ env, config }: Call): Promise<Offer[]> {
  const url = config.fresh().endpoints?.local?.url;
  // An offer's address is shown, so one with a secret in it is not offered.
  return (await import("./offers")).findOffers(env, withoutSecrets({ url }).url === url ? url : undefined);
}

function offerView({ name, about, lacks, endpoint, profile }: Offer): OfferView {
  const url = (!endpoint?.keyEnv && !lacks && endpoint?.url) || null;
  // A provider is described by the variable that was found.
  return {
    name,
    about: lacks ?? about,
    lacks: lacks ?? null,
    url,
    model: profile.model?.slice(name.length + 1) ?? null,
  };
}

function adjusted(offer: Offer, { url, model, free }: { url?: string; model?: string; free?: boolean }): Offer {
  if (!offer.endpoint) return offer;
  return {
    ...offer,
    endpoint: { ...offer.endpoint, ...(url && { url }), ...(free === false && { free: undefined }) },
    profile: { ...offer.profile, ...(model && { model: `${offer.name}/${model}` }) },
  };
}
