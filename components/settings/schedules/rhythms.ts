/** The usual expressions, which a form offers and a list puts into words. */
export const RHYTHMS = new Map([
  ["0 * * * *", "Every hour"],
  ["0 2 * * *", "Every night at 02:00"],
  ["0 7 * * mon-fri", "Weekdays at 07:00"],
  ["0 7 * * mon", "Mondays at 07:00"],
]);
