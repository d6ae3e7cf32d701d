<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.reprise</groupId>
    <artifactId>reprise-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>reprise-e2e</artifactId>
  <description>Tests of the packaged jars against real peers</description>

  <properties>
    <reprise.root>${project.basedir}/..</reprise.root>
    <!-- The host application's own gRPC, deliberately not the agent's version. -->
    <host.grpc.version>1.60.1</host.grpc.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.reprise</groupId>
      <artifactId>reprise-postgres-fixture</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.reprise</groupId>
      <artifactId>reprise-agent</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.reprise</groupId>
      <artifactId>reprise-launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- For its faults, which need only the three above. -->
    <dependency>
      <groupId>io.reprise</groupId>
      <artifactId>reprise-benchmarks</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-okhttp</artifactId>
      <version>${host.grpc.version}</version>
      <scope>test</scope>
    </dependency>

    <dependency>
      <groupId>no.nav.security</groupId>
      <artifactId>mock-oauth2-server</artifactId>
      <version>3.0.1</version>
      <scope>test</scope>
    </dependency>
    <!-- The provider needs a newer one than the host's gRPC brings. -->
    <dependency>
      <groupId>com.squareup.okio</groupId>
      <artifactId>okio</artifactId>
      <version>3.16.1</version>
      <scope>test</scope>
    </dependency>
    <!-- Not on the class path: these only have to be packaged first. -->
    <dependency>
      <groupId>io.reprise</groupId>
      <artifactId>reprise-server</artifactId>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>io.reprise</groupId>
      <artifactId>reprise-cli</artifactId>
      <type>pom</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <reprise.root>${reprise.root}</reprise.root>
            <reprise.server.jar>${reprise.root}/server/app/target/quarkus-app/quarkus-run.jar</reprise.server.jar>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
