<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>flinkjoins</groupId>
    <artifactId>flink-joins</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>

  <artifactId>join-files</artifactId>
  <description>Any two files, with any columns, through any join</description>

  <properties>
    <lesson.main>flinkjoins.files.JoinFiles</lesson.main>
    <lesson.skip>false</lesson.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>flinkjoins</groupId>
      <artifactId>runner</artifactId>
    </dependency>
    <dependency>
      <groupId>flinkjoins</groupId>
      <artifactId>joins</artifactId>
    </dependency>
    <dependency>
      <groupId>flinkjoins</groupId>
      <artifactId>testkit</artifactId>
    </dependency>
  </dependencies>
</project>
