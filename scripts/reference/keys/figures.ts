export const figure = (value: number): string => value.toLocaleString("en");

export const percent = (share: number): string => `${figure(share * 100)}%`;

export function seconds(value: number): string {
  if (value < 1) return `${value * 1000} ms`;
  const [size, unit] = value % 3600 === 0 ? [3600, "hour"] : value % 60 === 0 ? [60, "minute"] : [1, "second"];
  return `${figure(value / size)} ${unit}${value === size ? "" : "s"}`;
}

export const milliseconds = (value: number): string => seconds(value / 1000);

/** A size that is no whole number of kilobytes is given in bytes, so that the figure is always exact. */
export function bytes(value: number): string {
  const units = ["bytes", "KB", "MB", "GB"];
  const power = units.findLastIndex((_, place) => value % 1024 ** place === 0);
  return `${figure(value / 1024 ** power)} ${units[power]}`;
}
