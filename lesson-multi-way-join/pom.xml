<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>flinkjoins</groupId>
    <artifactId>flink-joins</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lesson-multi-way-join</artifactId>
  <description>Three streams of real flights: disorder, chained joins, hot keys and metrics</description>

  <properties>
    <lesson.main>flinkjoins.multiway.MultiWayLesson</lesson.main>
    <lesson.skip>false</lesson.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>flinkjoins</groupId>
      <artifactId>common</artifactId>
    </dependency>
    <dependency>
      <groupId>flinkjoins</groupId>
      <artifactId>joins</artifactId>
    </dependency>
    <dependency>
      <groupId>flinkjoins</groupId>
      <artifactId>testkit</artifactId>
    </dependency>

    <!-- For the joins in SQL. -->
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-api-java-bridge</artifactId>
      <version>${flink.version}</version>
      <scope>${flink.scope}</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-planner-loader</artifactId>
      <version>${flink.version}</version>
      <scope>${flink.scope}</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-runtime</artifactId>
      <version>${flink.version}</version>
      <scope>${flink.scope}</scope>
    </dependency>

    <!-- Flink's operator test harness. -->
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-runtime</artifactId>
      <version>${flink.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-streaming-java</artifactId>
      <version>${flink.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-test-utils-junit</artifactId>
      <version>${flink.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
