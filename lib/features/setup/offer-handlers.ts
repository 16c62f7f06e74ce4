import type { Offer } from "../../board/offer";
import { Refusal } from "../../board/refusal";
import { oneNamed } from "../../board/unknown-name";
import { editConfigText } from "../../config/edit/edit";
import type { OfferView } from "../../contract/setup";
import type { Handlers } from "../../operations/call";
import { addition, rewrite } from "./rewrite";

export const offerHandlers = {
  listOffers: async (_, { env }) => ({ offers: (await findOffers(env)).map(offerView) }),

  async acceptOffer({ name, version, ...wishes }, call) {
    const known = await findOffers(call.env);
    const found = oneNamed("choice", name, known);
    if (found.lacks) throw new Refusal("bad_input", `There is no sign of "${name}" here. ${found.lacks}`);

    const chosen = adjusted(found, wishes);
    const offers = known.filter(({ lacks }) => !lacks).map((offer) => (offer === found ? chosen : offer));
    const first = await (await import("./config-text")).configText(offers, [name]);
    return rewrite(version, call, (file) => {
      if (file.text.trim() === "") return first;
      return editConfigText(file.text, [
        ...addition(file, "profile", name, chosen.profile),
        ...(chosen.endpoint ? addition(file, "endpoint", name, chosen.endpoint) : []),
      ]);
    });
  },
} satisfies Partial<Handlers>;

/** What looks at the machine is loaded on first use, since most servers are never asked. */
async function findOffers(env: NodeJS.ProcessEnv): Promise<Offer[]> {
  return (await import("./offers")).findOffers(env);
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

function adjusted(offer: Offer, { url, model }: { url?: string; model?: string }): Offer {
  if (!offer.endpoint) return offer;
  return {
    ...offer,
    endpoint: { ...offer.endpoint, ...(url && { url }) },
    profile: { ...offer.profile, ...(model && { model: `${offer.name}/${model}` }) },
  };
}
