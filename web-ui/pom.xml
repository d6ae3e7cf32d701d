<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.reprise</groupId>
    <artifactId>reprise-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>reprise-web-ui</artifactId>
  <description>The web UI, as static resources that the server serves</description>

  <properties>
    <maven.test.skip>false</maven.test.skip>
  </properties>

  <build>
    <!-- The first also gives the jar some content when the UI is skipped, without which Quarkus cannot resolve it. -->
    <resources>
      <resource>
        <directory>..</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>META-INF</targetPath>
      </resource>
      <resource>
        <directory>node_modules/@fontsource-variable/inter</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>META-INF/inter</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <configuration>
          <executable>node</executable>
          <environmentVariables>
            <NO_COLOR>1</NO_COLOR>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <id>build</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>if-changed.js build</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>test</id>
            <phase>test</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${maven.test.skip}</skip>
              <commandlineArgs>if-changed.js test</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- -Dui.skip builds a server with no UI, and needs no Node.js. -->
    <profile>
      <id>no-ui</id>
      <activation>
        <property>
          <name>ui.skip</name>
        </property>
      </activation>
      <properties>
        <exec.skip>true</exec.skip>
        <maven.test.skip>true</maven.test.skip>
      </properties>
    </profile>
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>lint</id>
                <phase>test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <skip>${maven.test.skip}</skip>
                  <commandlineArgs>if-changed.js lint</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
