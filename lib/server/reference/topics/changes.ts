import { SIZES } from "../../../board/limits";
import { bytes } from "../../../board/prose";
import { likeCommand, type Topic } from "./topic";

export const CHANGES: Topic[] = [
  {
    title: "Reviewing and merging",
    about: [
      `Whoever may read a diff may also read the whole of each file in it, up to ${bytes(SIZES.diffBytes)}, and no other file. Neither is masked for secrets.`,
    ],
    fields: {
      "approveCard.text": "A remark for the record. It does not reach the worker.",
      "requestChanges.text": "What the worker should change.",
    },
    routes: {
      getCardDiff: [likeCommand("diff")],
      getSwarmDiff: [],
      getCardBlob: [],
      getSwarmBlob: [],
      approveCard: [`Approving a candidate of a \`bestOf\` makes it the winner. ${likeCommand("approve")}`],
      requestChanges: [likeCommand("request-changes")],
      previewDrop: [],
      dropCard: [likeCommand("drop")],
      undoDrop: [],
      revertCard: [],
      updateSwarm: [likeCommand("update")],
      mergeSwarm: [
        `If \`updateSwarm\` could fix what stops the merge, the error has \`outOfDate\`. After a push, \`git.merged.url\` is the address that the remote printed, if any. ${likeCommand("merge")}`,
      ],
      openPullRequest: [
        `The swarm's \`pullRequest\` is null until then. Each later change to it is a \`swarm.pull_request\` event. ${likeCommand("pr")}`,
      ],
    },
  },
];
