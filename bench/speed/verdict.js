export function report(what, figures, holds) {
  console.log(`${holds ? "holds " : "MISSED"}  ${what.padEnd(31)} ${figures}`);
}

/** For a figure that has no target. */
export function note(what, figures) {
  console.log(`        ${what.padEnd(31)} ${figures}`);
}

export function seconds(ms) {
  return `${(ms / 1000).toFixed(2)} s`;
}

export function times(ours, theirs) {
  return `${(ours / theirs).toFixed(1)} times`;
}

export const written = (count) => count.toLocaleString("en");
