<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>flinkjoins</groupId>
    <artifactId>flink-joins</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lesson-kafka-cluster</artifactId>
  <description>The order-pricing job on Kafka and a real cluster</description>

  <properties>
    <lesson.main>flinkjoins.kafka.KafkaLesson</lesson.main>
    <lesson.skip>false</lesson.skip>
    <!-- The connector is built for this line of Flink, and reaches into the producer of this line of Kafka. -->
    <flink.version>2.2.1</flink.version>
    <kafka.version>4.2.2</kafka.version>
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
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-connector-kafka</artifactId>
      <version>5.0.0-2.2</version>
    </dependency>

    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
      <version>${kafka.version}</version>
    </dependency>
    <!-- A Flink distribution has these. -->
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-connector-base</artifactId>
      <version>${flink.version}</version>
      <scope>${flink.scope}</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-statebackend-rocksdb</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>${flink.scope}</scope>
    </dependency>

    <!-- The broker, which stays out of the cluster jar as Flink does. -->
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
      <version>${kafka.version}</version>
      <scope>${flink.scope}</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-metadata</artifactId>
      <version>${kafka.version}</version>
      <scope>${flink.scope}</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-server</artifactId>
      <version>${kafka.version}</version>
      <scope>${flink.scope}</scope>
    </dependency>

    <dependency>
      <groupId>flinkjoins</groupId>
      <artifactId>testkit</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>flink-1.20</id>
      <properties>
        <skipTests>true</skipTests>
      </properties>
    </profile>

    <!-- With the cluster profile: runs the cluster jars on a JobManager and TaskManagers, and crashes them. -->
    <profile>
      <id>crashes</id>
      <properties>
        <maven.test.skip>false</maven.test.skip>
      </properties>
      <dependencies>
        <!-- The tests run this lesson's cluster jar too, so it must be built first. -->
        <dependency>
          <groupId>flinkjoins</groupId>
          <artifactId>lesson-16-interval-join</artifactId>
          <version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.apache.flink</groupId>
          <artifactId>flink-clients</artifactId>
        </dependency>
        <dependency>
          <groupId>org.apache.flink</groupId>
          <artifactId>flink-runtime-web</artifactId>
        </dependency>
        <dependency>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-simple</artifactId>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <skipTests>true</skipTests>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <version>3.7.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
