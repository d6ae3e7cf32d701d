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
  <description>Tests of the packaged jars against real peers and a browser</description>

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
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-okhttp</artifactId>
      <version>${host.grpc.version}</version>
      <scope>test</scope>
    </dependency>

    <!-- Not on the class path: these only have to be packaged first. -->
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

  <profiles>
    <!-- These need Chromium, so ./check runs them and a plain install does not. -->
    <profile>
      <id>browser</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <configuration>
              <executable>npm</executable>
              <workingDirectory>${reprise.root}/web-ui</workingDirectory>
            </configuration>
            <executions>
              <execution>
                <id>api-types-are-current</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>run --silent check-api</commandlineArgs>
                </configuration>
              </execution>
              <execution>
                <id>browser</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>run --silent e2e</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
