/* What `import … from "muster-board"` gives. Its types are made by scripts/support/client.js. */

export { Refusal } from "../board/refusal";
export { createClient, Unreachable } from "./client";
