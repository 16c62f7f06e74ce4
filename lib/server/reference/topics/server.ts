import { likeCommand, type Topic } from "./topic";

export const SERVER: Topic[] = [
  {
    title: "Tokens",
    fields: { name: "The token's name.", role: "What the token may do." },
    routes: {
      getMe: [],
      createToken: [likeCommand("token create")],
      listTokens: [],
      revokeToken: [likeCommand("token revoke")],
    },
  },
  {
    title: "The server",
    fields: { name: "The backup's name." },
    routes: {
      getHealth: [],
      getStatus: ["It also lists the machines that serve queues."],
      createBackup: [likeCommand("backup")],
      listBackups: [],
      downloadBackup: ["A larger one gets 413. Copy it from the server's machine."],
      deleteBackup: [],
      prune: [likeCommand("prune")],
      giveWay: [],
    },
  },
];
