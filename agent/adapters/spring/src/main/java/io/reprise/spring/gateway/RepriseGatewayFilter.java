package io.reprise.spring.gateway;

import io.reprise.Reprise;
import io.reprise.engine.Engine;
import io.reprise.engine.Lane;
import io.reprise.engine.Log;
import io.reprise.spring.http.Routing;
import io.reprise.spring.reactive.Monos;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.filter.OrderedGatewayFilter;
import org.springframework.cloud.gateway.filter.RouteToRequestUrlFilter;
import org.springframework.cloud.gateway.filter.factory.RetryGatewayFilterFactory;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

/** Makes each proxied request a call to the route's host, or to the target that its metadata names. */
public final class RepriseGatewayFilter implements GlobalFilter, Ordered {
    private static final Set<String> SCHEMES = Set.of("http", "https", "lb");

    private final Engine engine;
    private final AtomicBoolean warned = new AtomicBoolean();

    public RepriseGatewayFilter(Reprise reprise) {
        engine = reprise.engine();
    }

    /** Once the URL is known, and before the load balancer, so that a retry can go to another instance. */
    @Override
    public int getOrder() {
        return RouteToRequestUrlFilter.ROUTE_TO_URL_FILTER_ORDER + 100;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        URI url = exchange.getAttribute(ServerWebExchangeUtils.GATEWAY_REQUEST_URL_ATTR);
        Route route = exchange.getAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        if (url == null
                || route == null
                || !SCHEMES.contains(url.getScheme())
                || ServerWebExchangeUtils.isAlreadyRouted(exchange)
                || "websocket"
                        .equalsIgnoreCase(exchange.getRequest().getHeaders().getUpgrade())
                || retriesByItself(route)) {
            return chain.filter(exchange);
        }
        Lane lane = Routing.of(engine, url, route.getMetadata());
        return lane == null
                ? chain.filter(exchange)
                : Monos.call(context -> new ProxiedCall(lane, url, exchange, chain).start(context), Disposable::dispose)
                        .then();
    }

    private boolean retriesByItself(Route route) {
        for (GatewayFilter filter : route.getFilters()) {
            GatewayFilter inner = filter;
            while (inner instanceof OrderedGatewayFilter ordered) {
                inner = ordered.getDelegate();
            }
            if (inner.getClass().getNestHost() == RetryGatewayFilterFactory.class) {
                if (!warned.getAndSet(true)) {
                    Log.write(
                            Level.WARNING,
                            "The gateway route " + route.getId() + " has a Retry filter. The two would multiply, so"
                                    + " Reprise leaves alone every route that has one: remove it to use the policy");
                }
                return true;
            }
        }
        return false;
    }
}
