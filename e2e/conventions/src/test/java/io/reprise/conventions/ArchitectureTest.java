package io.reprise.conventions;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The directions that docs/architecture.md states. It reads the classes that the other modules have compiled. */
class ArchitectureTest {
    private static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
    private static final JavaClasses AGENT = compiled(ROOT.resolve("agent/core"));
    private static final JavaClasses SERVER_CORE = compiled(ROOT.resolve("server/core"));
    private static final JavaClasses SERVER_APP = compiled(ROOT.resolve("server/app"));

    /** UUIDs are left out: keys and ids have to differ between processes, whatever their seeds. */
    private static final Pattern AMBIENT = Pattern.compile(String.join(
            "|",
            "java.lang.System.(nanoTime|currentTimeMillis)\\(\\)",
            "java.time.\\w+.now\\((java.time.ZoneId)?\\)",
            "java.time.(Clock|InstantSource).system\\w*\\(.*",
            "java.util.(Date.<init>|Calendar.getInstance)\\(\\)",
            "java.lang.(Math|StrictMath).random\\(\\)",
            "java.(util|security).\\w*Random.<init>\\(\\)",
            "java.util.concurrent.ThreadLocalRandom.current\\(\\)",
            "java.util.random.RandomGenerator.(getDefault|of)\\(.*",
            "java.util.Collections.shuffle\\(java.util.List\\)"));

    private static final DescribedPredicate<JavaAccess<?>> AMBIENT_SOURCE = describe(
            "the target is the system's clock or randomness",
            access -> AMBIENT.matcher(access.getTarget().getFullName()).matches());

    private static final DescribedPredicate<JavaClass> REST_RESOURCE =
            describe("REST resources", type -> outermostName(type).endsWith("Resource"));

    @Test
    void theAgentsCoreNeedsOnlyTheJdk() {
        classes()
                .should()
                .onlyDependOnClassesThat(partOf(AGENT)
                        .or(resideInAnyPackage(
                                "java..", "javax.net.ssl", "com.sun.net.httpserver", "org.jspecify.annotations")))
                .check(AGENT);
    }

    @Test
    void neitherCoreHasACycleOfPackages() {
        slices().matching("io.(**)").should().beFreeOfCycles().check(AGENT);
        slices().matching("io.(**)").should().beFreeOfCycles().check(SERVER_CORE);
    }

    @Test
    void bothCoresAreGivenTheirTimeAndRandomness() {
        noClasses()
                .that(not(named("io.reprise.", "RepriseBuilder", "time.SystemTime")))
                .should()
                .accessTargetWhere(AMBIENT_SOURCE)
                .check(AGENT);
        noClasses().should().accessTargetWhere(AMBIENT_SOURCE).check(SERVER_CORE);
    }

    @Test
    void adaptersTranslateAndNeitherDecideNorReport() throws IOException {
        DescribedPredicate<JavaClass> forRepriseItself = resideInAnyPackage(under(
                        "io.reprise.", "snapshot", "telemetry", "http.client", "link", "proto", "shaded", "server"))
                .and(not(named("io.reprise.", "snapshot.Names")))
                .or(named("io.reprise.decision.", "RetryDecision", "Decision", "RetryState", "Circumstances"))
                .or(named("io.reprise.engine.", "Link", "LinkProvider", "LinkSettings", "LocalPolicies"));

        try (Stream<Path> directories = Files.list(ROOT.resolve("agent/adapters"))) {
            assertThat(directories.filter(each -> Files.exists(each.resolve("pom.xml"))))
                    .isNotEmpty()
                    .allSatisfy(adapter -> noClasses()
                            .should()
                            .dependOnClassesThat(forRepriseItself)
                            .check(compiled(adapter)));
        }
    }

    @Test
    void theServersCoreKnowsNoFramework() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(under(
                        "",
                        "io.quarkus",
                        "io.smallrye",
                        "io.vertx",
                        "io.grpc",
                        "jakarta",
                        "org.eclipse.microprofile",
                        "org.hibernate",
                        "org.jboss"))
                .check(SERVER_CORE);
    }

    @Test
    void theServersCoreSharesTheAgentsRulesButRunsNoCalls() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(under("io.reprise.", "engine", "call", "chain", "time"))
                .check(SERVER_CORE);
    }

    @Test
    void whatIsWrittenAndWhatIsCountedKnowNothingOfEachOther() {
        DescribedPredicate<JavaClass> counted = features("traffic", "history");
        DescribedPredicate<JavaClass> written = features("policy").and(not(features("policy.lint", "policy.plan")));

        noClasses().that(written).should().dependOnClassesThat(counted).check(SERVER_CORE);
        noClasses().that(counted).should().dependOnClassesThat(written).check(SERVER_CORE);
    }

    @Test
    void theBrakeAlertsAndCanariesStandAloneOnTop() {
        for (String feature : List.of("brake", "alert", "canary")) {
            noClasses()
                    .that(not(features(feature)))
                    .should()
                    .dependOnClassesThat(features(feature))
                    .check(SERVER_CORE);
        }
    }

    @Test
    void theServersPlumbingKnowsNoFeature() {
        DescribedPredicate<JavaClass> plumbing =
                features("api", "cluster", "loop", "storage", "time", "tls").or(resideInAPackage("io.reprise.server"));

        noClasses()
                .that(plumbing)
                .should()
                .dependOnClassesThat(partOf(SERVER_APP).and(not(plumbing)))
                .check(SERVER_APP);
    }

    @Test
    void onlyRestResourcesUseRestResources() {
        noClasses()
                .that(not(REST_RESOURCE))
                .should()
                .dependOnClassesThat(REST_RESOURCE.and(partOf(SERVER_APP)))
                .check(SERVER_APP);
    }

    @Test
    void belowItsRestResourcesTheServerHasNoCycleOfPackages() {
        slices().matching("io.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(REST_RESOURCE, alwaysTrue())
                .check(SERVER_APP);
    }

    private static JavaClasses compiled(Path module) {
        Path classes = module.resolve("target/classes");
        assertThat(classes).as("%s is built", module).isDirectory();
        return new ClassFileImporter().importPath(classes);
    }

    private static DescribedPredicate<JavaClass> partOf(JavaClasses module) {
        return describe(
                "in the module",
                type -> module.contain(type.getBaseComponentType().getName()));
    }

    private static DescribedPredicate<JavaClass> features(String... names) {
        return resideInAnyPackage(under("io.reprise.server.", names));
    }

    private static String[] under(String prefix, String... packages) {
        return Arrays.stream(packages).map(name -> prefix + name + "..").toArray(String[]::new);
    }

    /** These classes, and those nested in them. */
    private static DescribedPredicate<JavaClass> named(String prefix, String... names) {
        return describe(
                String.join(" or ", names),
                type -> Arrays.stream(names)
                        .anyMatch(name -> outermostName(type).equals(prefix + name)));
    }

    private static String outermostName(JavaClass type) {
        return type.getName().replaceFirst("\\$.*", "");
    }
}
