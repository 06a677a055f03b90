package io.github.nsg4j.spark;

import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Runs a class's tests on one local Spark with two cores, two tries a task, and Kryo, the fussier serializer. */
@Tag("slow")
abstract class SharedSession {
    static final float[][] ROWS = Fixtures.vectors(600, 1);
    static final float[][] QUERIES = Fixtures.vectors(40, 2);
    static SparkSession spark;

    @TempDir
    Path temporary;

    Path folder;

    @BeforeAll
    static void start() {
        spark = Fixtures.loopback("local[2,2]")
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @BeforeEach
    void chooseFolder() {
        folder = temporary.resolve("my shards 100%");
    }

    static Dataset<Row> rows(int partitions) {
        return Fixtures.dataset(spark, ROWS, partitions);
    }

    static Dataset<Row> queries() {
        return Fixtures.dataset(spark, QUERIES, 2);
    }
}
