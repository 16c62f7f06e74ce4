import { addCard } from "./add-card";
import { agentHandlers } from "./agents";
import { boardHandlers } from "./boards";
import { cardHandlers } from "./cards";
import { changeHandlers } from "./changes";
import { claimHandlers } from "./claims";
import { createCard } from "./create-card";
import { createSwarm } from "./create-swarm";
import { delegationHandlers } from "./delegation/from-outside";
import { dropHandlers } from "./drop/handlers";
import { cardEditors } from "./editing/cards";
import { phaseEditors } from "./editing/phases";
import { editSwarm } from "./editing/swarm";
import { fileHandlers } from "./files";
import { handoffHandlers } from "./handoffs";
import { linkHandlers } from "./links";
import { listHandlers } from "./lists";
import { messageHandlers } from "./messages";
import { listNeeds } from "./needs";
import { projectHandlers } from "./project/handlers";
import { reviewHandlers } from "./reviews";
import { runHandlers } from "./runs";
import { updateHandlers } from "./swarm-update";
import { swarmHandlers } from "./swarms";
import { updateSwarm } from "./update-branch";

/** The verbs of boards, swarms, cards and runs. */
export const coreHandlers = {
  ...swarmHandlers,
  ...cardHandlers,
  ...listHandlers,
  ...agentHandlers,
  ...runHandlers,
  ...boardHandlers,
  ...projectHandlers,
  ...linkHandlers,
  ...delegationHandlers,
  ...claimHandlers,
  ...cardEditors,
  ...phaseEditors,
  editSwarm,
  ...dropHandlers,
  updateSwarm,
  ...updateHandlers,
  ...reviewHandlers,
  ...changeHandlers,
  ...fileHandlers,
  ...handoffHandlers,
  ...messageHandlers,
  createSwarm,
  createCard,
  addCard,
  listNeeds,
};
