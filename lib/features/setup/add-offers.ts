import type { Offer } from "../../board/offer";
import { editConfigText } from "../../config/edit/edit";
import type { ConfigFile } from "../../config/edit/file";
import { configText } from "./config-text";
import { placeOffer } from "./place-offer";
import { soundIn } from "./rewrite";

/** The config's text with the chosen offers in use, and the name of the profile that each became. */
export function addOffers(file: ConfigFile, offers: Offer[], chosen: string[]): { text: string; profiles: string[] } {
  // A config that nobody has edited is written anew, so that a chosen entry does not also stay behind as a comment.
  if (file.text.trim() === "" || file.text === configText(offers, []))
    return { text: configText(offers, chosen), profiles: chosen };
  let { text } = file;
  const profiles: string[] = [];
  for (const offer of offers.filter(({ name }) => chosen.includes(name))) {
    const { profile, changes } = placeOffer(offer, soundIn(text, file.path), { ...file, text });
    text = editConfigText(text, changes);
    profiles.push(profile);
  }
  return { text, profiles };
}
