package io.github.nsg4j.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.SparkEnv;
import org.apache.spark.util.Utils;

/** A fresh folder in Spark's local scratch space, which Spark also clears when the application ends. */
record LocalFolder(Path path) implements AutoCloseable {
    static LocalFolder create() throws IOException {
        return new LocalFolder(Files.createTempDirectory(
                Path.of(Utils.getLocalDir(SparkEnv.get().conf())), "nsg4j-"));
    }

    @Override
    public void close() {
        FileUtil.fullyDelete(path.toFile());
    }
}
