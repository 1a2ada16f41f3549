/** The keys of an operation's settings that say where its rows are and how it is paged. */
export const pagingSettings = {};
