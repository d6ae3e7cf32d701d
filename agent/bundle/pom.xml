<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.reprise</groupId>
    <artifactId>reprise-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>reprise-agent</artifactId>
  <description>The all-in-one agent jar: the core as it is, and the link with its libraries relocated</description>

  <dependencies>
    <!-- Optional, so that nothing leaks to applications: it is all inside the jar. -->
    <dependency>
      <groupId>io.reprise</groupId>
      <artifactId>reprise-link</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise a second build would shade the already shaded jar. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <minimizeJar>true</minimizeJar>
              <artifactSet>
                <excludes>
                  <exclude>*:*annotations</exclude>
                  <exclude>com.google.code.findbugs:jsr305</exclude>
                  <exclude>com.google.guava:listenablefuture</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <!-- Kept whole: our own classes, and protobuf, which finds its parts by reflection. -->
                <filter>
                  <artifact>io.reprise:*</artifact>
                  <includes>
                    <include>**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>com.google.protobuf:protobuf-java</artifact>
                  <includes>
                    <include>**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/*.proto</exclude>
                    <exclude>**/module-info.class</exclude>
                    <exclude>**/*.kotlin_*</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/LICENSE*</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/proguard/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>io.grpc.</pattern>
                  <shadedPattern>io.reprise.shaded.io.grpc.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.perfmark.</pattern>
                  <shadedPattern>io.reprise.shaded.io.perfmark.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.</pattern>
                  <shadedPattern>io.reprise.shaded.com.google.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>okio.</pattern>
                  <shadedPattern>io.reprise.shaded.okio.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>kotlin.</pattern>
                  <shadedPattern>io.reprise.shaded.kotlin.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.reprise.proto.</pattern>
                  <shadedPattern>io.reprise.shaded.proto.</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Automatic-Module-Name>io.reprise</Automatic-Module-Name>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/reprise/LICENSE</resource>
                  <file>${project.basedir}/../../LICENSE</file>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
