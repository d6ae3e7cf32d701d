package io.reprise.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.method.Retry;
import java.io.File;
import java.net.SocketException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;

/** The other tests have every optional library, so they would not notice one being needed. */
class BareClassPathTest {
    private static final Pattern KEPT =
            Pattern.compile("(test-)?classes|reprise-.*|(spring-(boot|boot-autoconfigure|core|jcl"
                    + "|beans|context|aop|expression)|commons-logging|micrometer-(observation|commons))-\\d.*");

    @EnableAutoConfiguration
    public static class Job implements Callable<String> {
        private int runs;

        @Retry(target = "stock")
        public String count() throws SocketException {
            if (++runs < 2) {
                throw new SocketException();
            }
            return "run " + runs;
        }

        @Override
        public String call() throws SocketException {
            try (var app = new SpringApplicationBuilder(Job.class).run("--reprise.service=job")) {
                return app.getBean(Job.class).count();
            }
        }
    }

    @Test
    void anApplicationWithNoWebLibraryStartsAndRetries() throws Exception {
        List<URL> kept = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (KEPT.matcher(new File(entry).getName()).matches()) {
                kept.add(new File(entry).toURI().toURL());
            }
        }
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (var bare = new URLClassLoader(kept.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Thread.currentThread().setContextClassLoader(bare);
            Callable<?> job = (Callable<?>)
                    bare.loadClass(Job.class.getName()).getConstructor().newInstance();
            assertThat(job.call()).isEqualTo("run 2");
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }
}
