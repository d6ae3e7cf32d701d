package io.reprise.server.notify;

import io.reprise.server.notify.Message.Member;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * What one attempt delivers.
 *
 * @param id the same on every attempt at a message
 * @param announced the alerts as this receiver was told they fire. Alertmanager knows an alert by its labels alone.
 * @param endsAt when Alertmanager is to take them as resolved
 */
record Parcel(UUID id, String receiver, Message message, List<Member> announced, Instant endsAt) {}
