import { terms } from "../../../board/prose";
import { HIDDEN } from "../../../contract/setup";
import { likeCommand, type Topic } from "./topic";

export const CONFIG: Topic[] = [
  {
    title: "Boards, profiles and projects",
    fields: {
      name: "The board's name.",
      "wakeProfile.name": "The profile's name.",
      profile: "The profile for cards that name none.",
      board: "The board whose directory is meant.",
      digest: "The `digest` that `getProject` gave.",
    },
    routes: {
      listBoards: [],
      createBoard: [],
      changeBoard: [],
      listDirectories: [],
      listProfiles: ["Each model comes with its context and its price, and says where each figure came from."],
      wakeProfile: [likeCommand("wake")],
      getProject: [],
      trustProject: [likeCommand("trust")],
    },
  },
  {
    title: "The config",
    about: [
      "Each edit takes the `version` that came with the config, and answers with the config as it then is. A swarm that has started keeps its profiles.",
      terms("Concern", "Rule", {
        Validity:
          "The whole config is checked as it would be after the edit, and nothing is written if it has a fault. A file that is not valid YAML must be fixed in an editor.",
        Comments:
          "They stay. A removed entry takes only the comments inside it. A changed line may have its spaces tidied.",
        "The file":
          "It is replaced in one step, and keeps its symbolic link, mode, encoding, byte-order mark and line endings. JSON stays JSON. Only you can read a new file.",
        "YAML anchors": "An edit is refused if an anchor would carry it to another entry.",
        Secrets: `The user, password and query of a \`url\` or a \`proxy\`, a model's \`params\` and a webhook's whole \`url\` are shown as \`${HIDDEN}\`. Send \`params\` back like that to keep them. A value that looks like a key is refused where a variable's name belongs. Commands and prompts are shown as they are written.`,
      }),
    ],
    fields: {
      version: "The `version` that came with the config. If the file has changed since, you get 409.",
      name: "The entry's name.",
      "acceptOffer.name": "The offer's name.",
      "files.text": "The file's content.",
      files: "The files to read profiles from.",
    },
    routes: {
      getConfig: [],
      setLimits: [],
      setDelegation: [],
      setRetention: [],
      setTemporal: [],
      addProfile: [],
      editProfile: [],
      testProfile: [],
      listProfileUses: [
        "A board, or a `model`, `fallback` or `delegates` in the config, blocks its removal. A schedule, a saved plan, a template, a draft or a trusted `muster.yaml` can be overruled with `force`.",
      ],
      removeProfile: [],
      addEndpoint: [],
      editEndpoint: [],
      testEndpoint: ["The request goes through the `proxy` of `defaults`, if there is one."],
      listEndpointUses: ["Besides what can name a profile, a running or paused swarm counts as a use."],
      removeEndpoint: [],
      addWebhook: [],
      editWebhook: [],
      removeWebhook: [],
      listOffers: ["The offers depend on the server's variables and PATH."],
      acceptOffer: [
        "An endpoint with the same address is reused. A name that is taken gets a number, as in `local-2`.",
      ],
      previewProfileImport: [likeCommand("profiles import")],
      importProfiles: [],
    },
  },
];
