/** "7:05 AM" for today, and with its date for any other day. */
export function clockTime(at: number): string {
  const date = new Date(at);
  const day = date.toDateString() === new Date().toDateString() ? {} : ({ month: "short", day: "numeric" } as const);
  return date.toLocaleString(undefined, { ...day, hour: "numeric", minute: "2-digit" });
}
