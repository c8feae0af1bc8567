/** The longest games of patience take about a thousand actions. */
export const MAX_SESSION_ACTIONS = 10_000;

/** An action takes about a hundred, and this many fit in a frame in any script. */
export const MAX_ACTION_CHARACTERS = 1024;

/** Above this, a socket is closed before the frame is read. */
export const MAX_FRAME_BYTES = 4096;

/** Room for the largest level, pretty-printed. */
export const MAX_BODY_BYTES = 256 * 1024;

/** The JSON of an offline game's actions: thousands of them, with room to spare in one request. */
export const MAX_OFFLINE_LOG_CHARACTERS = 240_000;

/** Per socket. Twenty times a fast player's rate, and a burst for a bad network's backlog. */
export const FRAME_RATE = { burst: 300, perSecond: 200 } as const;

/** In one request over plain HTTP: a whole game of patience. */
export const MAX_BATCH_ACTIONS = 1000;

/** In the reply to one batch. A whole game has a few thousand at most, where a contrived one can have megabytes. */
export const MAX_BATCH_EVENTS = 10_000;

/** Actions per session over plain HTTP: a socket's rate, with room to send the largest batch again. */
export const BATCH_RATE = { burst: 2 * MAX_BATCH_ACTIONS, perSecond: FRAME_RATE.perSecond } as const;
