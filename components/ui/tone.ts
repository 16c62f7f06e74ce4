/** Each tone sets the current colour, which icons, tints and bars then take up. */
export const TONES = {
  neutral: "text-faint",
  blue: "text-blue",
  amber: "text-amber",
  green: "text-green",
  red: "text-red",
  violet: "text-violet",
};

export type Tone = keyof typeof TONES;
