package io.reprise.idempotency;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletRequest;
import java.security.Principal;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The settings of an {@link IdempotencyFilter}. */
public final class IdempotencyFilterBuilder {
    private static final int MOST_BYTES = 1 << 30;
    private static final Duration LONGEST = Duration.ofDays(3650);

    private final DataSource database;
    private String table = "reprise_idempotency_keys";
    private boolean createTable;

    Function<HttpServletRequest, @Nullable String> callerOf = IdempotencyFilterBuilder::principalOf;
    boolean keyRequired;
    boolean transactional;
    Set<Integer> releasingStatuses = Set.of();
    Duration expiry = Duration.ofHours(24);
    Duration inFlightLimit = Duration.ofMinutes(1);
    int requestLimit = 1 << 20;
    int responseLimit = 1 << 20;
    Clock clock = Clock.systemUTC();

    IdempotencyFilterBuilder(DataSource database) {
        this.database = requireNonNull(database, "database");
    }

    /**
     * Names the caller that a request's key belongs to, or returns null to refuse it. The default is the authenticated
     * principal. Callers with one name share their keys and responses; a name that changes between attempts, as an
     * access token may, lets a retry run again.
     */
    public IdempotencyFilterBuilder caller(Function<HttpServletRequest, @Nullable String> callerOf) {
        this.callerOf = requireNonNull(callerOf, "caller");
        return this;
    }

    /** Answers 400 to a POST or PATCH that has no key. */
    public IdempotencyFilterBuilder requireKey() {
        keyRequired = true;
        return this;
    }

    /**
     * Declares that each handler makes all its changes in one transaction on this database, and calls {@link
     * Claim#commitWith} in it. A request that fails or dies without committing then runs again when it is retried.
     */
    public IdempotencyFilterBuilder transactional() {
        transactional = true;
        return this;
    }

    /** Declares that a handler which answers one of these has changed nothing, so that a retry runs it again. */
    public IdempotencyFilterBuilder releaseOn(int... statuses) {
        require(
                Arrays.stream(statuses).allMatch(s -> s >= 400 && s <= 599),
                "releaseOn takes statuses from 400 to 599");
        releasingStatuses = Set.copyOf(Arrays.stream(statuses).boxed().toList());
        return this;
    }

    /** How long a key lasts from its first request. The default is 24 hours. */
    public IdempotencyFilterBuilder expiry(Duration expiry) {
        this.expiry = duration("expiry", expiry);
        return this;
    }

    /** How long a request may go unanswered before its process is presumed dead. The default is 1 minute. */
    public IdempotencyFilterBuilder inFlightLimit(Duration limit) {
        inFlightLimit = duration("inFlightLimit", limit);
        return this;
    }

    /** The largest body of a request that has a key. The default is 1 MiB. */
    public IdempotencyFilterBuilder requestLimit(int bytes) {
        requestLimit = size("requestLimit", bytes);
        return this;
    }

    /** The largest body that is stored for replay. The default is 1 MiB. */
    public IdempotencyFilterBuilder responseLimit(int bytes) {
        responseLimit = size("responseLimit", bytes);
        return this;
    }

    /** The default is {@code reprise_idempotency_keys}. */
    public IdempotencyFilterBuilder table(String name) {
        require(
                name.matches("([A-Za-z_]\\w*\\.)?[A-Za-z_]\\w*"),
                "table must be NAME or SCHEMA.NAME in letters, digits and underscores, not '" + name + "'");
        table = name;
        return this;
    }

    /** Has {@link #build} create the table if it is missing, on PostgreSQL or H2. */
    public IdempotencyFilterBuilder createTable() {
        createTable = true;
        return this;
    }

    /** For tests. */
    public IdempotencyFilterBuilder clock(Clock clock) {
        this.clock = requireNonNull(clock, "clock");
        return this;
    }

    /** Starts a daemon thread for clean-up, which ends when the container destroys the filter. */
    public IdempotencyFilter build() {
        require(expiry.compareTo(inFlightLimit) >= 0, "expiry must not be shorter than inFlightLimit");
        require(
                !transactional || releasingStatuses.isEmpty(),
                "releaseOn does not go with transactional, where the transaction decides what runs again");
        KeyTable keys = new KeyTable(database, table);
        if (createTable) {
            try {
                keys.create();
            } catch (SQLException e) {
                throw new IllegalStateException("Could not create the table " + table + ": " + e.getMessage(), e);
            }
        }
        return new IdempotencyFilter(keys, this);
    }

    private static @Nullable String principalOf(HttpServletRequest request) {
        Principal principal = request.getUserPrincipal();
        return principal == null ? null : principal.getName();
    }

    private static Duration duration(String setting, Duration value) {
        require(
                value.compareTo(Duration.ofMillis(1)) >= 0 && value.compareTo(LONGEST) <= 0,
                setting + " must be from 1 ms to 3650 days");
        return value;
    }

    private static int size(String setting, int bytes) {
        require(bytes >= 0 && bytes <= MOST_BYTES, setting + " must be from 0 bytes to 1 GiB");
        return bytes;
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw new IllegalArgumentException(message);
        }
    }
}
