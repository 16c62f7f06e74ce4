export interface Finding {
  ok: boolean;
  /** A problem's text ends with its fix. */
  text: string;
}

export const fine = (text: string): Finding => ({ ok: true, text });
export const problem = (text: string): Finding => ({ ok: false, text });
