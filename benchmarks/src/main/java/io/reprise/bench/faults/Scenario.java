package io.reprise.bench.faults;

import java.util.Locale;
import java.util.Set;

/** The faults, in the order in which they are run. */
public enum Scenario {
    KILL(Engine.H2, Engine.POSTGRESQL),
    NODE_KILLED(Engine.POSTGRESQL),
    POSTGRES_STOPPED(Engine.POSTGRESQL),
    POSTGRES_HUNG(Engine.POSTGRESQL),
    HALF_OPEN(Engine.H2),
    FULL_DISK(Engine.H2),
    READ_ONLY_DISK(Engine.H2),
    CORRUPT_CACHE(Engine.H2),
    RESTORE(Engine.H2, Engine.POSTGRESQL),
    OLDER_COPY(Engine.H2, Engine.POSTGRESQL),
    CLOCK_JUMP(Engine.POSTGRESQL),
    HERD(Engine.H2),
    SOAK(Engine.H2, Engine.POSTGRESQL);

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<Engine> engines;

    Scenario(Engine... engines) {
        this.engines = Set.of(engines);
    }

    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean runsOn(Engine engine) {
        return engines.contains(engine);
    }

    void run(Rig rig, Scale scale, Findings findings) throws Exception {
        switch (this) {
            case KILL -> Crashes.duringEdits(rig, scale, findings);
            case NODE_KILLED -> Crashes.ofOneNode(rig, scale, findings);
            case POSTGRES_STOPPED -> Outages.postgresStopped(rig, findings);
            case POSTGRES_HUNG -> Outages.postgresHung(rig, findings);
            case HALF_OPEN -> AgentFaults.halfOpen(rig, findings);
            case FULL_DISK -> Outages.diskFull(rig, findings);
            case READ_ONLY_DISK -> Outages.diskReadOnly(rig, findings);
            case CORRUPT_CACHE -> AgentFaults.corruptCache(rig, findings);
            case RESTORE -> Restores.fromABackup(rig, findings);
            case OLDER_COPY -> Restores.fromACopy(rig, findings);
            case CLOCK_JUMP -> ClockJumps.run(rig, findings);
            case HERD -> Crashes.underAHerd(rig, scale, findings);
            case SOAK -> Soak.run(rig, scale, findings);
        }
    }
}
