package io.reprise.spring;

import io.reprise.RepriseBuilder;
import io.reprise.policy.Backoff;
import io.reprise.policy.Budget;
import io.reprise.spring.http.Internals;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.util.ClassUtils;

/** Starts Boot applications on free loopback ports, with short waits and a budget that lasts. */
final class Apps {
    private static final HttpClient CALLER =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Apps() {}

    static ConfigurableApplicationContext start(Class<?> app, String webType, String... properties) {
        return new SpringApplicationBuilder(app)
                .properties(
                        "spring.application.name=orders",
                        "spring.main.web-application-type=" + webType,
                        "spring.main.banner-mode=off",
                        "spring.cloud.gateway.server.webflux.enabled=false",
                        "logging.level.root=warn",
                        "server.address=127.0.0.1",
                        "server.shutdown=immediate",
                        "server.port=0")
                .properties(properties)
                .initializers((GenericApplicationContext context) -> {
                    context.registerBean("hurry", RepriseCustomizer.class, () -> Apps::hurry);
                    if (webType.equals("reactive")) {
                        context.registerBean(nettyServer());
                    }
                })
                .run();
    }

    private static void hurry(RepriseBuilder agent) {
        for (String target : List.of("stock", "127.0.0.1")) {
            agent.policy(
                    target,
                    policy ->
                            policy.backoff(Backoff.fixed(Duration.ofMillis(1))).budget(new Budget(1000, 0.25)));
        }
    }

    private static Class<?> nettyServer() {
        String boot3 = "org.springframework.boot.web.embedded.netty.NettyReactiveWebServerFactory";
        return ClassUtils.resolveClassName(
                Internals.isPresent(boot3)
                        ? boot3
                        : "org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory",
                null);
    }

    static HttpResponse<String> get(ConfigurableApplicationContext app, String path, String... headers)
            throws Exception {
        return send(app, "GET", path, "", headers);
    }

    static HttpResponse<String> send(
            ConfigurableApplicationContext app, String method, String path, String body, String... headers)
            throws Exception {
        var request = java.net.http.HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + app.getEnvironment().getProperty("local.server.port") + path))
                .method(method, java.net.http.HttpRequest.BodyPublishers.ofString(body));
        return CALLER.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
