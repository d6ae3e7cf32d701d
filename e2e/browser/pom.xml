<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.reprise</groupId>
    <artifactId>reprise-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>reprise-browser-tests</artifactId>
  <packaging>pom</packaging>
  <description>Runs the tests in web-ui/e2e on the packaged jars, beside the other modules' tests</description>

  <dependencies>
    <!-- It has to be packaged first, and the server and the agent are before it. -->
    <dependency>
      <groupId>io.reprise</groupId>
      <artifactId>reprise-demo</artifactId>
      <type>pom</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <configuration>
          <executable>npm</executable>
          <workingDirectory>${project.basedir}/../../web-ui</workingDirectory>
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
</project>
