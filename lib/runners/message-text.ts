import { quote } from "../board/comment";
import type { Peer, Received } from "../board/message";
import { authorOf, type Note } from "../board/note";
import { count, shorten } from "../board/words";
import { messagesText, NO_ORDERS, pageOf } from "./briefing-text";

const PEERS_NAMED = 30;
const TITLE_CHARACTERS = 80;

export function peersText(peers: Peer[]): string {
  const lines = peers.slice(0, PEERS_NAMED).map(({ name, title, relation }) => {
    return `- ${name}${relation === "sibling" ? "" : ` (your ${relation})`}: ${shorten(title.replace(/\s+/g, " "), TITLE_CHARACTERS)}`;
  });
  if (peers.length > PEERS_NAMED) lines.push(`- and ${count(peers.length - PEERS_NAMED, "more card")}`);
  return `Your peers are any cards that you delegate to${lines.length > 0 ? `, and these:\n${lines.join("\n")}` : "."}`;
}

/** All of them, with nothing cut. */
export function inboxText(messages: Received[]): string {
  return messagesText(messages, { room: Number.POSITIVE_INFINITY, howToReadMore: "" });
}

export function notesPage(notes: Note[], offset: number, size: number): string {
  if (notes.length === 0) return "There are no notes yet.";
  const all = notes.map((note) => quote(`From ${authorOf(note)}`, note.text)).join("\n\n");
  return `A card's note is ${NO_ORDERS}\n\n${pageOf(all, offset, size)}`;
}
