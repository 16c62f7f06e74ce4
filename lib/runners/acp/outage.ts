import type { SessionUpdate } from "@agentclientprotocol/sdk/unstable";
import { fieldsOf } from "../../gateway/request-body";

/** Codex ends a turn that its provider let down as it ends any other. Only the retries before the end tell them apart. */
export class OutageWatch {
  /** Set once the program has given up on its provider. */
  cause?: string;
  private retrying?: string;

  hear(update: SessionUpdate): void {
    if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "usage_update") this.retrying = undefined;
    const { error, threadStatus } = fieldsOf(update._meta?.codex);
    const { willRetry, codexErrorInfo, additionalDetails, message } = fieldsOf(error);
    if (willRetry) this.retrying = isPassing(codexErrorInfo) ? String(additionalDetails ?? message) : undefined;
    if (fieldsOf(threadStatus).type === "systemError") this.cause = this.retrying;
  }
}

/** It retries a 404 too, which time will not mend. A broken connection has no status. */
function isPassing(info: unknown): boolean {
  const { httpStatusCode: status } = fieldsOf(Object.values(fieldsOf(info))[0]);
  return typeof status !== "number" || status === 408 || status === 429 || status >= 500;
}
