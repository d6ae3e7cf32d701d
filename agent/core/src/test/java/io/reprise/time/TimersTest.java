package io.reprise.time;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class TimersTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Timekeeper time = Timekeeper.system();

    @Test
    void tasksRunInOrderAndNeverEarlyWhateverOthersDo() {
        Timers timers = new Timers(time, 3600);
        List<String> ran = new CopyOnWriteArrayList<>();
        Timekeeper.Timer never = timers.schedule(Long.MAX_VALUE, () -> ran.add("never"));
        // From the timer's own thread, so that nothing runs until all are scheduled.
        timers.schedule(0, () -> {
            long due = time.nanos() + MILLISECONDS.toNanos(30);
            timers.schedule(-1, () -> ran.add("first"));
            timers.schedule(1, () -> ran.add("cancelled")).cancel();
            timers.schedule(MILLISECONDS.toNanos(30), () -> ran.add(time.nanos() >= due ? "second" : "early"));
            Thread.currentThread().interrupt();
            throw new AssertionError("A task's own fault");
        });

        await().atMost(PATIENCE).until(() -> ran.size() == 2);
        assertThat(ran).containsExactly("first", "second");
        never.cancel();
    }

    @Test
    void cancelledTimersDoNotPileUpBehindALiveOne() {
        Timers timers = new Timers(time, 1);
        Timekeeper.Timer live = timers.schedule(HOURS.toNanos(1), () -> {});
        WeakReference<Timekeeper.Timer> cancelled = new WeakReference<>(timers.schedule(HOURS.toNanos(2), () -> {}));
        cancelled.get().cancel();
        for (int i = 0; i < 200; i++) {
            timers.schedule(HOURS.toNanos(2), () -> {}).cancel();
        }

        await().atMost(PATIENCE).until(() -> {
            System.gc();
            return cancelled.refersTo(null);
        });
        live.cancel();
    }

    @Test
    void theThreadEndsWhenIdleAndAnotherTakesItsPlace() throws Exception {
        Timers timers = new Timers(time, 0);
        for (int i = 0; i < 3; i++) {
            CompletableFuture<Thread> ranOn = new CompletableFuture<>();
            timers.schedule(0, () -> ranOn.complete(Thread.currentThread()));
            Thread thread = ranOn.get(30, SECONDS);
            thread.join(PATIENCE.toMillis());

            assertThat(thread.isAlive()).isFalse();
        }
    }
}
