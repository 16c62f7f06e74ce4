/** Runs a command to its end. */
export const say = (user, ...args) => user.muster(args).ended;

export const sayJson = async (user, ...args) => JSON.parse((await say(user, ...args, "--json")).stdout);
