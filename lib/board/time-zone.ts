/** The zone in its usual spelling, if there is such a one. */
export function zoneNamed(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

export function isTimeZone(timeZone: string): boolean {
  return zoneNamed(timeZone) !== undefined;
}

/** Whatever its type says, a browser or Node that cannot tell its zone gives none, or "Etc/Unknown". */
export function runtimeZone(): string | undefined {
  return zoneNamed(Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
}
