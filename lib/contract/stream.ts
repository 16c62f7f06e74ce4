import type { Event } from "../board/event";
import type { Activity, Status } from "./status";

export const EVENTS_PATH = "/api/events";

/**
 * What the event stream carries. Stored events are unnamed server-sent events with an id; the other two are named,
 * have no id and are never replayed. A `status` comes first on every connection.
 */
export type StreamMessage =
  { kind: "event"; event: Event } | { kind: "activity"; activity: Activity } | { kind: "status"; status: Status };

export interface StreamFilter {
  /** Replay the events after this one. Default: only new events. */
  after?: number;
  swarm?: string;
}
