import { z } from "zod";
import { name, wholeNumber } from "../board/fields";
import { inMegabytes, SIZES } from "../board/limits";
import { cardVerb } from "./cards";
import { id } from "./inputs";
import { APPROVERS, FILE, type Operation, READERS } from "./operation";
import { cardDetailSchema } from "./views";

const attachment = z.string().describe("The attachment's id.");

function download<Fields extends z.ZodRawShape>(path: string, description: string, fields: Fields) {
  return {
    description,
    method: "GET",
    path: `/api/cards/:id/${path}`,
    roles: [...READERS, "run"],
    input: z.strictObject({ id, ...fields }),
    output: FILE,
  } satisfies Operation;
}

/** The files of a card: those that people give it, and those that it hands on. */
export const fileOperations = {
  attachFile: {
    description: "Attach a file to a card. The briefing of its next run lists it.",
    method: "POST",
    path: "/api/cards/:id/attachments",
    roles: APPROVERS,
    input: z.strictObject({
      id,
      name: name(SIZES.fileNameCharacters),
      content: z.string("must be text").describe(`The file in base64, of up to ${inMegabytes(SIZES.attachmentBytes)}.`),
    }),
    output: cardDetailSchema,
    creates: true,
  },
  removeAttachment: cardVerb("attachments/:attachment/remove", APPROVERS, "Move an attachment to the trash.", {
    attachment,
  }),
  downloadAttachment: download("attachments/:attachment", "Download one of a card's attachments.", { attachment }),
  downloadArtifact: download("artifacts/:index", "Download an artifact of a card's handoff.", {
    index: wholeNumber(0).describe("Its place in `handoff.artifacts`, from 0."),
  }),
  downloadMessageArtifact: download(
    "messages/:message/artifact",
    "Download the artifact of a message that a card sent or was sent.",
    { message: wholeNumber(1).describe("The message's id.") },
  ),
} satisfies Record<string, Operation>;
