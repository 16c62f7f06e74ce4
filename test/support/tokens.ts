import { createClient } from "../../lib/contract/client";
import { serveHere } from "./agents";

export const FORBIDDEN = { code: "forbidden" };

/** A card that an agent's token may create. */
export const job = (key, more = {}) => ({ key, prompt: `Do ${key}.`, profile: "echo", ...more });

/** A board with the command profiles `echo` and `fail`. */
export async function boardWithTokens({ profiles, ...config } = {}, clock = undefined) {
  const commands = { echo: { command: 'echo "$MUSTER_CARD is done"' }, fail: { command: "false" } };
  return withTokens(await serveHere({ ...config, profiles: { ...commands, ...profiles } }, {}, clock));
}

export function withTokens(board) {
  let made = 0;
  return Object.assign(board, {
    /** Makes a token, and a client that uses it. */
    async as(role, more = {}) {
      const created = await board.api.createToken({ name: `${role}-${++made}`, role, ...more });
      return { ...created, api: createClient({ url: board.server.url, token: created.token }) };
    },

    /** All that the stream replays to this client, up to a card that is made to mark the end. */
    async eventsSeenBy(api) {
      const { scope } = await api.getMe({});
      const end = await board.api.createCard({ card: job("end", { board: scope.boards?.[0] }), draft: true });
      const events = [];
      for await (const { event } of api.stream({ after: 0 })) {
        if (event?.swarmId === end.swarmId) return events;
        if (event) events.push(event);
      }
    },
  });
}
