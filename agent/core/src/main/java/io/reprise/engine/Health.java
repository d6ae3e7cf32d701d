package io.reprise.engine;

/** What one attempt says of its target. */
enum Health {
    /** It answered, even if with a permanent error such as 404. */
    SOUND,
    /** It failed in a way worth retrying. */
    FAULT,
    /** Nothing: the failure was marked spent, cancelled, or cut by the caller's deadline. */
    EXCUSED
}
