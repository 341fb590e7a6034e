<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>flinkjoins</groupId>
    <artifactId>flink-joins</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lesson-people-scala</artifactId>
  <description>The People joins in Scala</description>

  <properties>
    <lesson.main>flinkjoins.people.PeopleLesson</lesson.main>
    <lesson.skip>false</lesson.skip>
    <!-- Flink 2 has no Scala API. -->
    <flink.version>1.20.3</flink.version>
    <scala.version>2.12.21</scala.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>flinkjoins</groupId>
      <artifactId>common</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-streaming-scala_2.12</artifactId>
      <version>${flink.version}</version>
      <scope>${flink.scope}</scope>
    </dependency>
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-library</artifactId>
      <version>${scala.version}</version>
      <scope>${flink.scope}</scope>
    </dependency>
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-reflect</artifactId>
      <version>${scala.version}</version>
      <scope>${flink.scope}</scope>
    </dependency>
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-compiler</artifactId>
      <version>${scala.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>flinkjoins</groupId>
      <artifactId>testkit</artifactId>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>src/main/scala</sourceDirectory>
    <testSourceDirectory>src/test/scala</testSourceDirectory>
    <plugins>
      <plugin>
        <groupId>net.alchim31.maven</groupId>
        <artifactId>scala-maven-plugin</artifactId>
        <version>4.10.2</version>
        <configuration>
          <!-- Plain scalac: the incremental compiler would first build a bridge, and write to standard output. -->
          <recompileMode>all</recompileMode>
          <jvmArgs>
            <jvmArg>-XX:TieredStopAtLevel=1</jvmArg>
          </jvmArgs>
          <!-- Flink 1.20 marks its whole Scala API as deprecated. -->
          <args>
            <arg>-Wconf:cat=deprecation:silent</arg>
          </args>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>compile</goal>
              <goal>testCompile</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- This module has a Flink version of its own, so the profile would only repeat its tests. -->
    <profile>
      <id>flink-1.20</id>
      <properties>
        <skipTests>true</skipTests>
      </properties>
    </profile>
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <configuration>
              <scala>
                <scalafmt>
                  <file>${project.basedir}/.scalafmt.conf</file>
                  <version>3.11.1</version>
                </scalafmt>
              </scala>
            </configuration>
          </plugin>
          <plugin>
            <groupId>net.alchim31.maven</groupId>
            <artifactId>scala-maven-plugin</artifactId>
            <configuration>
              <args combine.children="append">
                <arg>-Xlint:-deprecation,_</arg>
                <arg>-Xfatal-warnings</arg>
              </args>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
