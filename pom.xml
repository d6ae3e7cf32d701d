<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.reprise</groupId>
  <artifactId>reprise-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>A control plane for retries</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>agent</module>
    <module>agent/core</module>
    <module>fixtures/http-contract</module>
    <module>proto</module>
    <module>agent/link</module>
    <module>agent/bundle</module>
    <module>agent/bom</module>
    <module>cli</module>
    <module>agent/adapters/servlet</module>
    <module>agent/adapters/quarkus</module>
    <module>agent/adapters/okhttp</module>
    <module>agent/adapters/testing</module>
    <module>fixtures/consumers</module>
    <module>agent/adapters/kafka</module>
    <module>agent/adapters/rabbitmq</module>
    <module>fixtures/postgres</module>
    <module>agent/adapters/idempotency</module>
    <module>agent/adapters/jdbc</module>
    <module>agent/adapters/grpc</module>
    <module>agent/adapters/spring</module>
    <module>agent/adapters/spring-boot-starter</module>
    <module>server/core</module>
    <module>web-ui</module>
    <module>server/app</module>
    <module>launcher</module>
    <module>demo</module>
    <module>benchmarks</module>
    <module>examples</module>
    <module>e2e</module>
    <module>e2e/conventions</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>

    <!-- These follow the Quarkus BOM, so one generated contract serves agent and server. -->
    <quarkus.version>3.33.2</quarkus.version>
    <grpc.version>1.79.0</grpc.version>
    <protoc.version>4.33.2</protoc.version>
    <junit.version>6.0.3</junit.version>
    <jackson.version>2.21.2</jackson.version>

    <!-- The Quarkus BOM's 2.4.240 breaks CHECK constraints once the connection that made them closes. -->
    <h2.version>2.3.232</h2.version>
    <okhttp.version>5.5.0</okhttp.version>
    <assertj.version>3.27.7</assertj.version>
    <awaitility.version>4.3.0</awaitility.version>

    <!-- Tests end before the optimising compiler repays the processor time that it takes. -->
    <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>

    <!-- Error Prone 2.42 is the last that runs on JDK 17. -->
    <errorprone.version>2.42.0</errorprone.version>
    <errorprone.args>-Xplugin:ErrorProne -XepExcludedPaths:.*/target/generated-.*</errorprone.args>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.reprise</groupId>
        <artifactId>reprise-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.reprise</groupId>
        <artifactId>reprise-proto</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.reprise</groupId>
        <artifactId>reprise-agent</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.reprise</groupId>
        <artifactId>reprise-server-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.reprise</groupId>
        <artifactId>reprise-launcher</artifactId>
        <version>${project.version}</version>
      </dependency>

      <!-- A module that runs one of these depends on its pom: it is then built first, and stays off the class path. -->
      <dependency>
        <groupId>io.reprise</groupId>
        <artifactId>reprise-server</artifactId>
        <version>${project.version}</version>
        <type>pom</type>
        <scope>test</scope>
        <exclusions>
          <exclusion>
            <groupId>*</groupId>
            <artifactId>*</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
      <dependency>
        <groupId>io.reprise</groupId>
        <artifactId>reprise-cli</artifactId>
        <version>${project.version}</version>
        <type>pom</type>
        <scope>test</scope>
        <exclusions>
          <exclusion>
            <groupId>*</groupId>
            <artifactId>*</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
      <dependency>
        <groupId>io.reprise</groupId>
        <artifactId>reprise-demo</artifactId>
        <version>${project.version}</version>
        <type>pom</type>
        <scope>test</scope>
        <exclusions>
          <exclusion>
            <groupId>*</groupId>
            <artifactId>*</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>${junit.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>${assertj.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>${awaitility.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <parameters>true</parameters>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <palantirJavaFormat>
              <version>2.103.0</version>
            </palantirJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- These need Chromium, so ./check runs them and a plain install does not. -->
    <profile>
      <id>browser</id>
      <modules>
        <module>e2e/browser</module>
      </modules>
    </profile>
    <!-- ./package and ./check turn this on. -->
    <profile>
      <id>ship</id>
      <modules>
        <module>archive</module>
      </modules>
    </profile>
    <!-- ./check turns this on. It is off by default so that a first run builds quickly. -->
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-Xlint:all,-processing,-serial,-classfile,-path,-try</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${errorprone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.args} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.reprise -XepOpt:NullAway:UnannotatedSubPackages=io.reprise.proto.v1 -XepOpt:NullAway:ExternalInitAnnotations=jakarta.persistence.Entity,jakarta.persistence.Embeddable</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.args} -Xep:NullAway:OFF -XepOpt:NullAway:AnnotatedPackages=io.reprise</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
