package io.reprise.bench.scale;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.protobuf.ByteString;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.reprise.bench.telemetry.Estate;
import io.reprise.bench.telemetry.Noise;
import io.reprise.proto.SampleWire;
import io.reprise.proto.v1.LinkProto.Declaration;
import io.reprise.proto.v1.LinkProto.Hello;
import io.reprise.proto.v1.TelemetryProto.Report;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The simulated agents of an {@link Estate}, all on one thread. Each reports every second, unless it is held back. */
final class Crowd implements SimulatedAgent.Listener, AutoCloseable {
    private static final int PATIENCE_SECONDS = 60;
    private static final int CONNECTING_AT_ONCE = 500;
    private static final int REPORTS_PREPARED = 16;

    /** Reports are spread over the second in this many turns. */
    private static final int TURNS = 200;

    /** @param routesReported how many of its routes each agent has calls on */
    record Shape(int services, int agentsEach, int routesReported) {
        int agents() {
            return services * agentsEach;
        }
    }

    interface Tokens {
        String of(String service) throws IOException, InterruptedException;
    }

    private record Prepared(ByteString samples, long calls) {}

    private record Member(SimulatedAgent agent, List<Prepared> reports) {}

    private final Shape shape;
    private final EventLoopGroup loop = new NioEventLoopGroup(1);
    private final Semaphore acknowledgements = new Semaphore(0);
    private final AtomicLong reports = new AtomicLong();
    private final AtomicLong calls = new AtomicLong();
    private final SplittableRandom random = new SplittableRandom(1);

    /** Those that are connected. Only the loop uses it. */
    private final List<Member> members = new ArrayList<>();

    private final Future<?> reporting;
    private long turn;
    private volatile int deliveryBytes;
    private volatile @Nullable String failure;

    Crowd(Shape shape) {
        this.shape = shape;
        reporting = loop.scheduleAtFixedRate(this::takeTurn, 0, 1_000 / TURNS, MILLISECONDS);
    }

    /** Returns once every agent has acknowledged its first snapshot. */
    void connect(int port, Tokens tokens) throws IOException, InterruptedException {
        Noise noise = new Noise(1.0 / shape.agentsEach);
        List<String> secrets = new ArrayList<>();
        for (int service = 0; service < shape.services; service++) {
            secrets.add(tokens.of(Estate.service(service)));
        }
        List<Member> connecting = new ArrayList<>();
        for (int service = 0; service < shape.services; service++) {
            String token = secrets.get(service);
            List<Prepared> prepared = new ArrayList<>();
            for (int i = 0; i < REPORTS_PREPARED; i++) {
                prepared.add(prepare(service, noise));
            }
            for (int i = 0; i < shape.agentsEach; i++) {
                connecting.add(new Member(open(port, hello(service), token), prepared));
                if (connecting.size() == CONNECTING_AT_ONCE) {
                    admit(connecting);
                }
            }
        }
        admit(connecting);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The listener's own future is the same one.
    private SimulatedAgent open(int port, Hello hello, String token) {
        SimulatedAgent agent = new SimulatedAgent(hello, token, this);
        new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.TCP_NODELAY, true)
                .handler(agent.connection)
                .connect(InetAddress.getLoopbackAddress(), port)
                .channel()
                .closeFuture()
                .addListener(closed -> failed("A connection was closed, or could not be opened."));
        return agent;
    }

    private void admit(List<Member> connecting) throws IOException, InterruptedException {
        await(connecting.size());
        loop.submit(() -> members.addAll(connecting)).sync();
        connecting.clear();
    }

    private static Hello hello(int service) {
        return Hello.newBuilder()
                .setService(Estate.service(service))
                .setInstance(UUID.randomUUID().toString())
                .setHost("host-" + service)
                .setVersion("simulated")
                .addAllTargets(IntStream.range(0, Estate.ROUTES_EACH)
                        .mapToObj(route -> Declaration.newBuilder()
                                .setTarget(Estate.target(service, route))
                                .build())
                        .toList())
                .build();
    }

    private Prepared prepare(int service, Noise noise) {
        Report.Builder report = Report.newBuilder();
        long made = 0;
        for (int route = 0; route < shape.routesReported; route++) {
            Counts counts = noise.next(service * Estate.ROUTES_EACH + route);
            report.addSamples(SampleWire.write(new Sample(Estate.target(service, route), "", counts)));
            made += counts.get(Counter.CALLS);
        }
        return new Prepared(report.build().toByteString(), made);
    }

    private void takeTurn() {
        for (int i = (int) (turn++ % TURNS); i < members.size(); i += TURNS) {
            if (!members.get(i).agent.isHeldBack()) {
                report(members.get(i), Duration.ZERO);
            }
        }
    }

    private void report(Member member, Duration age) {
        Prepared report = member.reports.get(random.nextInt(REPORTS_PREPARED));
        member.agent.report(report.samples, age);
        reports.incrementAndGet();
        calls.addAndGet(report.calls);
    }

    /** The first agents each send a report for every second of the period that has just ended. */
    void sendBacklog(int agents, Duration period) throws InterruptedException {
        loop.submit(() -> members.subList(0, agents).forEach(member -> {
                    for (long age = period.toSeconds(); age > 0; age--) {
                        report(member, Duration.ofSeconds(age));
                    }
                }))
                .sync();
    }

    /** Until every agent has acknowledged one more snapshot. */
    void awaitAcknowledgements() throws IOException, InterruptedException {
        await(shape.agents());
    }

    private void await(int agents) throws IOException, InterruptedException {
        boolean all = acknowledgements.tryAcquire(agents, PATIENCE_SECONDS, SECONDS);
        requireConnected();
        if (!all) {
            throw new IOException("Only " + acknowledgements.availablePermits() + " of " + agents + " got a snapshot.");
        }
    }

    void requireConnected() throws IOException {
        if (failure != null) {
            throw new IOException(failure);
        }
    }

    void stopReporting() throws InterruptedException {
        loop.submit(() -> reporting.cancel(false)).sync();
    }

    long samplesSent() {
        return reports.get() * shape.routesReported;
    }

    long callsReported() {
        return calls.get();
    }

    /** Of the latest. */
    int deliveryBytes() {
        return deliveryBytes;
    }

    @Override
    public void acknowledged(int bytes) {
        deliveryBytes = bytes;
        acknowledgements.release();
    }

    @Override
    public void failed(String why) {
        if (failure == null) {
            failure = why;
        }
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 0, SECONDS).syncUninterruptibly();
    }
}
