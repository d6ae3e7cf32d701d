package io.reprise.server.storage;

/**
 * Fired on every node when the database may hold something other than what memory says. An observer reads its state
 * afresh before it returns, and must not count on ids or revisions having gone up. If it throws, the event is fired again.
 *
 * @param restored true if a backup has replaced everything. Otherwise the database is back from an outage, and may be
 *     an older copy, or hold a commit whose answer was lost.
 */
public record Reload(boolean restored) {}
