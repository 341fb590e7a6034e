<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>flinkjoins</groupId>
    <artifactId>flink-joins</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>

  <artifactId>benchmarks</artifactId>
  <description>The library's joins against Flink's own, as whole jobs</description>

  <dependencies>
    <dependency>
      <groupId>flinkjoins</groupId>
      <artifactId>lesson-cogroup-left-join</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>flinkjoins</groupId>
      <artifactId>lesson-union-left-join</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>flinkjoins</groupId>
      <artifactId>joins</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-statebackend-rocksdb</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-api-java-bridge</artifactId>
      <version>${flink.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-planner-loader</artifactId>
      <version>${flink.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-runtime</artifactId>
      <version>${flink.version}</version>
    </dependency>
    <dependency>
      <groupId>flinkjoins</groupId>
      <artifactId>testkit</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <!-- For the script named run: a JVM of its own, with Flink's default garbage collector and a fixed heap. -->
    <profile>
      <id>benchmark</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>process-classes</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <skip>false</skip>
                  <executable>${java.home}/bin/java</executable>
                  <commandlineArgs>
                    -Xms3g -Xmx3g -XX:+UseG1GC -Dorg.slf4j.simpleLogger.defaultLogLevel=error
                    -cp %classpath flinkjoins.benchmarks.Benchmarks ${benchmark.args}
                  </commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
