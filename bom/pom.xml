<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.nsg4j</groupId>
    <artifactId>nsg4j-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>nsg4j-bom</artifactId>
  <packaging>pom</packaging>
  <name>nsg4j-bom</name>
  <description>Gives nsg4j's libraries one version.</description>

  <properties>
    <flatten.mode>bom</flatten.mode>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.github.nsg4j</groupId>
        <artifactId>simd-kernels</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.nsg4j</groupId>
        <artifactId>mmap-store</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.nsg4j</groupId>
        <artifactId>engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.nsg4j</groupId>
        <artifactId>vector-io</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.nsg4j</groupId>
        <artifactId>nsg4j-langchain4j</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.nsg4j</groupId>
        <artifactId>nsg4j-spring-ai</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.nsg4j</groupId>
        <artifactId>nsg4j-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
