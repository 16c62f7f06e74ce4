export const REPO = "olivia/shop";

/** Each user, with their role in the repository. */
export const ROLES = {
  olivia: "admin",
  wendy: "write",
  trevor: "triage",
  rita: "read",
  sam: undefined,
} as const;

export type Login = keyof typeof ROLES;

export const LOGINS = Object.keys(ROLES) as Login[];

export const OWNER = "olivia";
export const WRITER = "wendy";
export const TRIAGER = "trevor";
export const READER = "rita";
export const STRANGER = "sam";

export const tokenOf = (login: Login) => `dummy-token-of-${login}`;

/** The owner's, but it may only read. */
export const READ_ONLY_TOKEN = "dummy-token-that-only-reads";

export const loginOf = (token: string) =>
  token === READ_ONLY_TOKEN ? OWNER : LOGINS.find((login) => tokenOf(login) === token);

export const mayWrite = (login: Login) => ROLES[login] === "admin" || ROLES[login] === "write";
