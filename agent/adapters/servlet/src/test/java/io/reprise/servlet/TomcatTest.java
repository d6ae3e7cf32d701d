package io.reprise.servlet;

import jakarta.servlet.ServletContext;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.descriptor.web.ErrorPage;
import org.junit.jupiter.api.io.TempDir;

class TomcatTest extends RepriseFilterContract {
    @TempDir
    static Path directory;

    @Override
    int start(Consumer<ServletContext> setUp, List<AutoCloseable> toClose) throws Exception {
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(directory.toString());
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        Context context = tomcat.addContext("", null);
        context.addServletContainerInitializer((classes, servletContext) -> setUp.accept(servletContext), null);
        ErrorPage page = new ErrorPage();
        page.setErrorCode(502);
        page.setLocation("/error");
        context.addErrorPage(page);
        tomcat.start();
        toClose.add(tomcat::stop);
        return tomcat.getConnector().getLocalPort();
    }
}
