import { likeCommand, type Topic } from "./topic";

export const CARDS: Topic[] = [
  {
    title: "Cards",
    fields: {
      "answerCard.text": "The answer.",
      "steerCard.text": "The message.",
      "commentCard.text": "The comment.",
      allow: "True allows the action, and false denies it.",
    },
    routes: {
      createCard: ["Its `after` holds ids, which may be those of cards in any swarm."],
      addCard: ["It goes in the card's `phase`, or else in the last phase. Its `after` holds keys."],
      listCards: [
        "With no filter but `board`, it lists that board's loose cards. `all=false` keeps it to loose cards under any filter. Shelved cards are left out unless you name their swarm.",
      ],
      getCard: [],
      queueCard: [],
      retryCard: [likeCommand("retry")],
      cancelCard: [],
      answerCard: [],
      steerCard: [likeCommand("steer")],
      commentCard: [likeCommand("comment")],
      permitCard: [],
      setCardBudget: ['`"none"` removes a limit, and lifts the profile\'s limit too.'],
      markCardDone: ["A card in review is refused."],
      reorderCard: [],
      linkCard: [likeCommand("link")],
      unlinkCard: ["An agent may remove only a dependency that it made."],
    },
  },
  {
    title: "Results, output and files",
    about: [
      "A run's token downloads only the files of its own card, its inputs and its children. A browser always saves a download, and never shows it.",
    ],
    fields: { name: "The attachment's name." },
    routes: {
      getHandoff: [],
      searchHandoffs: [],
      getBriefing: [],
      getTranscript: [],
      attachFile: [likeCommand("attach")],
      removeAttachment: [],
      downloadAttachment: [],
      downloadArtifact: [],
    },
  },
];
