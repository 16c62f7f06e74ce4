import { actorSchema } from "../../lib/board/event";
import { EVENTS, IN_EVERY_CHANGE } from "../../lib/board/event-descriptions";
import { groupBy } from "../../lib/board/lists";
import { code, codeList, fenced, heading, linkTo, table } from "./markdown";
import type { Page } from "./page";
import { linked, passages } from "./prose";

const OTHERS = "Other events";
const TITLES: Record<string, string> = {
  swarm: "Swarms and phases",
  phase: "Swarms and phases",
  card: "Cards",
  run: "Runs and messages",
  message: "Runs and messages",
  note: "Runs and messages",
};

const SAMPLE = {
  id: 13,
  at: 1798196237000,
  type: "card.started",
  actor: { role: "dispatcher", name: "dispatcher" },
  swarmId: "fzkbcz7zqp9",
  cardId: "k7mw2c9hx4d",
  data: { key: "pack", status: "running", attempt: 1, step: "work" },
};

export const eventsPage: Page = {
  file: "events.md",
  title: "Events",
  source: "lib/board/event-descriptions.ts",
  body() {
    const groups = groupBy(Object.entries(EVENTS), ([type]) => TITLES[type.replace(/\..*/, "")] ?? OTHERS);
    const titles = [...new Set(Object.values(TITLES)), OTHERS];
    return [
      passages([
        "Every change is committed together with an event that records it. `streamEvents` follows the events as they come, `listEvents` reads past ones, and `muster watch` prints them. [Webhooks](config.md#a-webhook) send a few signed messages of their own.",
      ]),
      titles.map((title) => linkTo(title)).join(" · "),
      fenced("text", `id: ${SAMPLE.id}\ndata: ${JSON.stringify(SAMPLE)}`),
      `\`id\` rises with every event, and \`at\` is in milliseconds since 1970. The actor's \`role\` is one of ${actorSchema.shape.role.options.map(code).join(", ")}. Its \`name\` is that of its token, or a run's id.`,
      `The \`data\` of every \`card.\` event has the card's \`key\`. If the event changed the card, \`data\` has ${codeList(IN_EVERY_CHANGE.card)}, where the status is the new one and only an item or a candidate has a role. That of a \`phase.\` event has ${codeList(IN_EVERY_CHANGE.phase)}. The tables give all the other fields. A field that does not apply is left out.`,
      titles.map((title) => [
        heading(2, title),
        table(
          ["Type", "Data", "When"],
          (groups.get(title) ?? []).map(([type, { when, data = [] }]) => [
            code(type),
            data.map(code).join(", "),
            linked(when),
          ]),
        ),
      ]),
    ];
  },
};
