/**
 * What was changed in a form since it opened, as an edit. To send the rest too would silently undo what someone else
 * has changed meanwhile.
 */
export function changesFrom<Fields extends object>(opened: Fields, now: Fields) {
  const changed = Object.entries(now).filter(([key, value]) => value !== opened[key as keyof Fields]);
  const unset = changed.flatMap(([key, value]) => (value === undefined ? key : [])) as Optional<Fields>[];
  return { ...(Object.fromEntries(changed) as Partial<Fields>), unset };
}

type Optional<Fields> = { [Key in keyof Fields]-?: undefined extends Fields[Key] ? Key : never }[keyof Fields];
