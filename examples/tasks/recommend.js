import { briefing, handOff } from "./card.js";

const { ranking } = briefing.inputs[0].data;
const [quickest] = ranking;
const [smallest] = ranking.toSorted((a, b) => a.percent - b.percent);

handOff(
  `Use ${quickest.setting} when compressing on the fly: it delivers a gigabyte in ${quickest.seconds} s.\n\n` +
    `For files compressed once and sent often, use ${smallest.setting}, which shrinks them to ${smallest.percent}%.`,
  { onTheFly: quickest.setting, ahead: smallest.setting },
);
