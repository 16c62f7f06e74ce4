import type { Handlers } from "../../operations/call";
import { fetchIssues } from "./issues/file";
import { openPullRequest } from "./pull-request/open";

export const githubHandlers = {
  fetchIssues(query, call) {
    call.config.fresh();
    return fetchIssues(query, call);
  },

  openPullRequest,
} satisfies Partial<Handlers>;
