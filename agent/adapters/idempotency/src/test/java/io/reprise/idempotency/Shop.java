package io.reprise.idempotency;

import jakarta.servlet.Filter;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.security.Principal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.catalina.startup.Tomcat;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;

/** An application in a real container: sign-in by a User header, then the filter, then a handler, all replaceable. */
final class Shop {
    enum Container {
        TOMCAT,
        JETTY
    }

    interface Handler {
        void handle(HttpServletRequest request, HttpServletResponse response) throws Exception;
    }

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final AtomicInteger runs = new AtomicInteger();
    volatile Handler handler;

    private final AtomicInteger requests = new AtomicInteger();
    private final AutoCloseable container;
    private final int port;
    private volatile IdempotencyFilter filter;

    Shop(Container kind, Path directory) throws Exception {
        if (kind == Container.TOMCAT) {
            Tomcat tomcat = new Tomcat();
            tomcat.setSilent(true);
            tomcat.setBaseDir(directory.toString());
            tomcat.setPort(0);
            tomcat.getConnector().setProperty("address", "127.0.0.1");
            tomcat.addContext("", null).addServletContainerInitializer((none, app) -> install(app, directory), null);
            tomcat.start();
            container = tomcat::stop;
            port = tomcat.getConnector().getLocalPort();
        } else {
            Server jetty = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            ServletContextHandler context = new ServletContextHandler();
            context.addServletContainerInitializer((none, app) -> install(app, directory));
            jetty.setHandler(context);
            jetty.start();
            container = jetty::stop;
            port = jetty.getURI().getPort();
        }
    }

    private void install(ServletContext app, Path directory) {
        Filter front = (request, response, chain) -> {
            HttpServletRequest http = (HttpServletRequest) request;
            ((HttpServletResponse) response).setHeader("Request-Id", "" + requests.incrementAndGet());
            if (http.getHeader("Csrf") != null) {
                http.getParameter("csrf");
            }
            filter.doFilter(new SignedIn(http), response, chain);
        };
        var registration = app.addFilter("front", front);
        registration.setAsyncSupported(true);
        registration.addMappingForUrlPatterns(null, true, "/*");
        addServlet(app, "/*").setMultipartConfig(new MultipartConfigElement(directory.toString()));
        addServlet(app, "/raw");
    }

    private ServletRegistration.Dynamic addServlet(ServletContext app, String path) {
        ServletRegistration.Dynamic servlet = app.addServlet(path, new HttpServlet() {
            @Override
            protected void service(HttpServletRequest request, HttpServletResponse response) throws ServletException {
                runs.incrementAndGet();
                try {
                    handler.handle(request, response);
                } catch (Exception e) {
                    throw new ServletException(e);
                }
            }
        });
        servlet.setAsyncSupported(true);
        servlet.addMapping(path);
        return servlet;
    }

    /** Like a restart, but for requests in flight, which carry on. */
    void use(IdempotencyFilterBuilder settings) {
        if (filter != null) {
            filter.destroy();
        }
        filter = settings.build();
    }

    HttpRequest.Builder request(String path, String key, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(Duration.ofSeconds(20))
                .header("User", "orders")
                .POST(BodyPublishers.ofString(body));
        return key == null ? request : request.header("Idempotency-Key", key);
    }

    HttpResponse<String> pay(String key) {
        return payLater(key).join();
    }

    CompletableFuture<HttpResponse<String>> payLater(String key) {
        return CLIENT.sendAsync(request("/payments", key, "10 EUR").build(), BodyHandlers.ofString());
    }

    static HttpResponse<String> send(HttpRequest.Builder request) {
        return CLIENT.sendAsync(request.build(), BodyHandlers.ofString()).join();
    }

    void stop() throws Exception {
        container.close();
        filter.destroy();
    }

    private static final class SignedIn extends HttpServletRequestWrapper {
        SignedIn(HttpServletRequest request) {
            super(request);
        }

        @Override
        public Principal getUserPrincipal() {
            String user = getHeader("User");
            return user.equals("anonymous") ? null : () -> user;
        }
    }
}
