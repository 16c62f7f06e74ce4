import { openAsBlob } from "node:fs";
import { basename } from "node:path";
import { ATTACHMENT_TOO_LARGE, type Attachment } from "../board/attachment";
import type { Card } from "../board/card";
import { SIZES } from "../board/limits";
import { badInput, Refusal } from "../board/refusal";
import { count, shorten } from "../board/words";
import type { Store } from "../store/store";
import type { Transaction } from "../store/transaction";
import { newId } from "../system/ids";
import { discardAttachment, keepAttachment } from "../workspaces/attachments";
import { type Call, change, type Handlers } from "./call";
import { cardDetail } from "./card-view";
import { messagesOfCard } from "./messages/view";
import { forbid } from "./rights";
import { fromHome, keepInTrash, placeIn } from "./trash";

export const fileHandlers = {
  async attachFile({ id, name, content }, call) {
    requireRoom(id, call.store);
    const bytes = decode(content);
    const attachment = { id: newId(), name, bytes: bytes.length };
    try {
      const path = await keepAttachment(attachment.id, name, bytes, call.home);
      await change(call, (tx) => {
        requireRoom(id, tx.store);
        attach(tx, tx.store.cards.get(id), { ...attachment, path, author: tx.actor, at: tx.now });
      });
    } catch (error) {
      await discardAttachment(attachment.id, call.home);
      throw error;
    }
    return cardDetail(id, call);
  },

  async removeAttachment({ id, attachment }, call) {
    await change(call, (tx) => {
      const { store } = tx;
      const [card, file] = [store.cards.get(id), attachmentOf(id, attachment, store)];
      const place = placeIn(id, store.attachments.ofCard(id), attachment, store);
      const label = { id: attachment, name: file.name, swarmId: card.swarmId, ...place };
      keepInTrash(tx, { kind: "attachment", attachment: fromHome(file, call.home) }, label);
      tx.write.attachments.remove(file.id);
      tx.record("card.detached", card.swarmId, id, { key: card.key, attachmentId: file.id, name: file.name });
    });
    return cardDetail(id, call);
  },

  downloadAttachment({ id, attachment }, call) {
    requireReach(id, call);
    const { path, name } = attachmentOf(id, attachment, call.store);
    return open(path, name);
  },

  downloadArtifact({ id, index }, call) {
    requireReach(id, call);
    const { key } = call.store.cards.get(id);
    const artifacts = call.store.cardDetails.ofCard(id)[0]?.handoff?.artifacts ?? [];
    const path = artifacts[index];
    if (path) return open(path);
    const has = count(artifacts.length, "artifact");
    throw new Refusal("not_found", `The card "${key}" has ${has}, and they are numbered from 0.`);
  },

  downloadMessageArtifact({ id, message }, call) {
    const { key } = call.store.cards.get(id);
    const path = messagesOfCard(id, call).find((each) => each.id === message)?.artifact;
    if (path) return open(path);
    throw new Refusal("not_found", `The card "${key}" has no message ${message} with an artifact.`);
  },
} satisfies Partial<Handlers>;

/** It goes ahead of those that are `later`. */
export function attach(tx: Transaction, card: Card, file: Attachment, later: Attachment[] = []): void {
  for (const { id } of later) tx.write.attachments.remove(id);
  for (const each of [file, ...later]) tx.write.attachments.insert(card.id, each);
  tx.record("card.attached", card.swarmId, card.id, { key: card.key, attachmentId: file.id, name: file.name });
}

export function requireRoom(cardId: string, store: Store): void {
  const { key } = store.cards.get(cardId);
  if (store.attachments.ofCard(cardId).length < SIZES.attachmentsPerCard) return;
  const advice = "Remove one, or pack several into an archive.";
  throw new Refusal(
    "too_large",
    `The card "${key}" already has ${SIZES.attachmentsPerCard} attachments, which is the limit. ${advice}`,
  );
}

/** Node skips whatever is not base64, and would store a damaged file without a word. */
export function decode(content: string, most: number = SIZES.attachmentBytes, tooLarge = ATTACHMENT_TOO_LARGE): Buffer {
  const written = content.replace(/\s/g, "");
  if (Buffer.byteLength(written, "base64") > most) throw new Refusal("too_large", tooLarge);
  const bytes = Buffer.from(written, "base64");
  if (bytes.toString("base64") === written) return bytes;
  throw badInput([{ path: ["content"], message: '"content" must be the bytes of the file in base64, with padding.' }]);
}

function attachmentOf(cardId: string, id: string, store: Store): Attachment {
  const { key } = store.cards.get(cardId);
  const attachment = store.attachments.ofCard(cardId).find((each) => each.id === id);
  if (attachment) return attachment;
  throw new Refusal("not_found", `The card "${key}" has no attachment with the id "${shorten(id, 80)}".`);
}

function requireReach(id: string, { actor, store }: Call): void {
  if (actor.role !== "run") return;
  const own = store.cards.get(store.runs.get(actor.name).cardId);
  if (id === own.id || store.cards.find(id)?.parentId === own.id || store.sources.includes(own, id)) return;
  forbid("A run's token reads the files only of its own card, its inputs and its children.");
}

async function open(path: string, name = basename(path)): Promise<File> {
  try {
    return new File([await openAsBlob(path)], name);
  } catch {
    throw new Refusal("not_found", `The file "${name}" is no longer in Muster's home.`);
  }
}
