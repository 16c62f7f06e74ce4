import type { Finding } from "../../../contract/setup";

export type { Finding };

export const fine = (text: string): Finding => ({ ok: true, text });
export const problem = (text: string): Finding => ({ ok: false, text });
