<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.nsg4j</groupId>
    <artifactId>nsg4j-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>mmap-store</artifactId>
  <name>nsg4j-mmap-store</name>
  <description>Bytes on disk: mappings, sections, checksums, the manifest and the lock.</description>
</project>
