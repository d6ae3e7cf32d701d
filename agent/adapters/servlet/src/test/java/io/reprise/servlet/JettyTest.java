package io.reprise.servlet;

import jakarta.servlet.ServletContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.jetty.ee10.servlet.ErrorPageErrorHandler;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;

class JettyTest extends RepriseFilterContract {
    @Override
    int start(Consumer<ServletContext> setUp, List<AutoCloseable> toClose) throws Exception {
        Server jetty = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        ServletContextHandler context = new ServletContextHandler();
        context.addServletContainerInitializer((classes, servletContext) -> setUp.accept(servletContext));
        ErrorPageErrorHandler pages = new ErrorPageErrorHandler();
        pages.addErrorPage(502, "/error");
        context.setErrorHandler(pages);
        jetty.setHandler(context);
        jetty.start();
        toClose.add(jetty::stop);
        return jetty.getURI().getPort();
    }
}
