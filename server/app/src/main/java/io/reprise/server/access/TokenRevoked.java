package io.reprise.server.access;

import java.util.UUID;

/** A CDI event, for whoever holds something open on a token's behalf. */
public record TokenRevoked(UUID id) {}
