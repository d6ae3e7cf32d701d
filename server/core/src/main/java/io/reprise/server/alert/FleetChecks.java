package io.reprise.server.alert;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.Waiver;
import io.reprise.server.policy.model.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;

/** The conditions of the kinds of rule that are either true or false. */
final class FleetChecks {
    /** After this a silent service is taken to be retired, unless a rule names it. */
    private static final Duration REMEMBERED = Duration.ofDays(1);

    private final Map<String, Instant> lastHeard = new HashMap<>();

    /** Notes that a service had an agent at some moment. */
    void heard(String service, Instant at) {
        lastHeard.putIfAbsent(service, at);
    }

    void check(Iterable<Watch> watches, FleetState fleet, Catalog catalog, Instant now) {
        fleet.services().keySet().forEach(service -> lastHeard.put(service, now));
        lastHeard.values().removeIf(at -> at.plus(REMEMBERED).isBefore(now));
        for (Watch watch : watches) {
            switch (watch.rule().kind()) {
                case BRAKE_ON -> checkBrake(watch, fleet, now);
                case SERVICE_SILENT -> checkSilence(watch, fleet, now);
                case AGENTS_BEHIND -> checkAgents(watch, fleet, now);
                case WAIVER_EXPIRING -> checkWaivers(watch, catalog, now);
                default -> {}
            }
        }
    }

    private static void checkBrake(Watch watch, FleetState fleet, Instant now) {
        Map<Subject, String> found = new HashMap<>();
        fleet.braked().forEach((target, why) -> found.put(Subject.ofTarget(target), why));
        watch.look(now.toEpochMilli(), found, subject -> fleet.isCalled().test(subject.service()));
    }

    private void checkSilence(Watch watch, FleetState fleet, Instant now) {
        Map<Subject, String> found = new HashMap<>();
        for (String service : watch.rule().scope().named()) {
            if (!fleet.services().containsKey(service)) {
                found.put(Subject.ofService(service), "None has been seen lately.");
            }
        }
        lastHeard.forEach((service, at) -> {
            if (!fleet.services().containsKey(service)) {
                found.put(Subject.ofService(service), "None has been seen since " + shown(at) + ".");
            }
        });
        watch.look(now.toEpochMilli(), found, subject -> fleet.services().containsKey(subject.service()));
    }

    private static void checkAgents(Watch watch, FleetState fleet, Instant now) {
        Map<Subject, String> found = new HashMap<>();
        fleet.services().forEach((service, agents) -> {
            if (agents.behind() > 0) {
                String why = agents.rejection() == null ? "" : " One rejected them: " + agents.rejection();
                found.put(
                        Subject.ofService(service),
                        "Behind: " + agents.behind() + " of " + agents.connected() + "." + why);
            }
        });
        watch.look(now.toEpochMilli(), found, subject -> fleet.services().containsKey(subject.service()));
    }

    /** Extending or deleting a waiver resolves its alert. One that runs out is no recovery, so its alert expires. */
    private static void checkWaivers(Watch watch, Catalog catalog, Instant now) {
        Map<Subject, String> found = new HashMap<>();
        Instant soon = now.plusMillis(watch.rule().notice());
        catalog.all(Kind.WAIVER).forEach((name, entry) -> {
            if (entry instanceof Waiver waiver
                    && waiver.expires().isAfter(now)
                    && !waiver.expires().isAfter(soon)) {
                found.put(
                        new Subject(waiver.caller(), waiver.target(), name),
                        "It allows " + Words.retries(waiver.retries()) + " until " + shown(waiver.expires()) + ".");
            }
        });
        watch.look(
                now.toEpochMilli(),
                found,
                subject -> !(catalog.all(Kind.WAIVER).get(String.valueOf(subject.waiver())) instanceof Waiver waiver)
                        || waiver.expires().isAfter(now));
    }

    private static Instant shown(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS);
    }
}
