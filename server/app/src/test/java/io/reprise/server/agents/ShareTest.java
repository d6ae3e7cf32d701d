package io.reprise.server.agents;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShareTest {
    private final Queue<Runnable> timers = new ArrayDeque<>();
    private final List<Integer> done = new ArrayList<>();
    private long now;
    private long rested;
    private long heldBackUntil;

    private Share share() {
        return new Share(
                () -> now,
                (millis, task) -> timers.add(() -> {
                    now += MILLISECONDS.toNanos(millis);
                    rested += millis;
                    task.run();
                }),
                () -> Math.max(0, heldBackUntil - rested));
    }

    private Runnable work(int id, long millis) {
        return () -> {
            now += MILLISECONDS.toNanos(millis);
            done.add(id);
        };
    }

    @Test
    void aFloodLeavesHalfTheTimeToOthersAndLosesNothing() {
        Share flooding = share();
        IntStream.range(0, 30).forEach(i -> flooding.run(work(i, 100)));
        assertThat(done).containsExactly(0);

        share().run(work(-1, 0));
        assertThat(done).containsExactly(0, -1);

        done.clear();
        while (!timers.isEmpty()) {
            int before = done.size();
            timers.remove().run();
            assertThat(done).hasSize(before + 1);
        }
        assertThat(done).isEqualTo(IntStream.range(1, 30).boxed().toList());
        assertThat(rested).isBetween(2_850L, 2_900L);
    }

    @Test
    void workWithinTheShareNeverWaitsAndQuietTimeIsNotSavedUp() {
        Share share = share();
        for (int i = 0; i < 1_000; i++) {
            share.run(work(i, 2));
            now += MILLISECONDS.toNanos(3);
        }
        assertThat(done).hasSize(1_000);
        assertThat(timers).isEmpty();

        done.clear();
        IntStream.range(0, 100).forEach(i -> share.run(work(i, 1)));
        assertThat(done).hasSize((int) (Share.BURST_NANOS / MILLISECONDS.toNanos(1)) + 1);
    }

    @Test
    void aTokenThatIsHeldBackElsewhereIsStillGreetedAndStillMoves() {
        heldBackUntil = Long.MAX_VALUE;
        Share share = share();
        share.run(work(1, 0));
        share.run(work(2, 0));
        share.greet(work(0, 0));

        timers.remove().run();
        assertThat(done).containsExactly(0);
        while (done.size() < 2) {
            timers.remove().run();
        }
        assertThat(done).containsExactly(0, 1);
        assertThat(rested).isEqualTo(Share.LONGEST_HOLD_MILLIS);

        heldBackUntil = 0;
        timers.remove().run();
        assertThat(done).containsExactly(0, 1, 2);
    }

    @Test
    void aMessageThatFailsHoldsUpNoOther() {
        Share share = share();
        share.run(() -> {
            share.run(work(1, 0));
            throw new IllegalStateException("on purpose");
        });
        assertThat(done).containsExactly(1);
    }
}
