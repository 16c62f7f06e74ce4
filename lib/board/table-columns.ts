/** What a column of an imported table can stand for, with the words that a person chooses it by. */
export const COLUMN_ROLES = {
  title: "Title",
  key: "Key",
  alias: "Another id",
  prompt: "Prompt",
  phase: "Phase",
  profile: "Profile",
  after: "Depends on",
  blocks: "Blocks",
  links: "Links of any type",
  parent: "Parent",
  estimate: "Estimate",
  status: "Status",
  priority: "Priority",
  none: "Not read",
};

export type ColumnRole = keyof typeof COLUMN_ROLES;

export const ROLE_NAMES = Object.keys(COLUMN_ROLES) as [ColumnRole, ...ColumnRole[]];

/** Trackers write one column for each link, and a description may have notes beside it. */
export function isRepeatable(role: ColumnRole): boolean {
  return ["after", "blocks", "links", "parent", "prompt", "alias", "none"].includes(role);
}
