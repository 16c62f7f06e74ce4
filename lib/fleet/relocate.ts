import type { Briefing } from "../board/briefing";

/** The briefing, with each path of a file that it hands over exchanged. */
export function relocate(briefing: Briefing, move: (path: string) => string): Briefing {
  const { inputs, previous, children, attachments, messages } = briefing;
  const moved = <Holder extends { artifacts: string[] }>(holder: Holder) => ({
    ...holder,
    artifacts: holder.artifacts.map(move),
  });
  return {
    ...briefing,
    inputs: inputs.map(moved),
    previous: previous && moved(previous),
    children: children?.map(moved),
    attachments: attachments?.map((attachment) => ({ ...attachment, path: move(attachment.path) })),
    messages: messages?.map((message) => ({ ...message, artifact: message.artifact && move(message.artifact) })),
  };
}
