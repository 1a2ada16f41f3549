/** The keys of an operation's settings that say which conditions go to the API and where items are. */
export const querySettings = {};
