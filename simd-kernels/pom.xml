<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.nsg4j</groupId>
    <artifactId>nsg4j-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>simd-kernels</artifactId>
  <name>nsg4j-simd-kernels</name>
  <description>Arithmetic: distances, tiles, rotation and code scans.</description>

  <properties>
    <!-- UseAVX exists only on x86. -->
    <kernel.jvm>-Xbatch -XX:+IgnoreUnrecognizedVMOptions</kernel.jvm>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${test.jvm} ${kernel.jvm}</argLine>
          <!-- KernelsTest must meet the kernels before they are compiled. -->
          <reuseForks>false</reuseForks>
        </configuration>
        <executions>
          <execution>
            <!-- Most x86 processors. -->
            <id>avx2</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${test.jvm} ${kernel.jvm} -XX:UseAVX=2</argLine>
              <includes>
                <include>KernelsTest</include>
              </includes>
              <reportNameSuffix>avx2</reportNameSuffix>
              <systemPropertyVariables>
                <test.kernels>simd-(128|256)</test.kernels>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <!-- The width of NEON. -->
            <id>128-bit</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${test.jvm} ${kernel.jvm} -XX:MaxVectorSize=16</argLine>
              <includes>
                <include>KernelsTest</include>
              </includes>
              <reportNameSuffix>128-bit</reportNameSuffix>
              <systemPropertyVariables>
                <test.kernels>simd-128</test.kernels>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <!-- Here the Vector API would emulate each fma. -->
            <id>no-fma</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${test.jvm} ${kernel.jvm} -XX:-UseFMA</argLine>
              <includes>
                <include>KernelsTest</include>
              </includes>
              <reportNameSuffix>no-fma</reportNameSuffix>
              <systemPropertyVariables>
                <test.kernels>scalar</test.kernels>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <!-- A JVM started with no flags. -->
            <id>no-module</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${kernel.jvm}</argLine>
              <includes>
                <include>KernelsTest</include>
              </includes>
              <reportNameSuffix>no-module</reportNameSuffix>
              <systemPropertyVariables>
                <test.kernels>scalar</test.kernels>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
