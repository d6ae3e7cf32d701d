<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.reprise</groupId>
    <artifactId>reprise-agent-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>reprise-core</artifactId>
  <description>The agent's API, retry engine and adapter interface, with no dependencies</description>
</project>
