package io.github.nsg4j.spark;

import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** A folder of shards on a Hadoop file system, for the driver and executors alike. Names are relative to it. */
record ShardStore(URI root, Broadcast<SerializableConfiguration> configuration) implements Serializable {
    /** Writes this large let the page cache hold a file in huge pages. */
    private static final int WRITE_BYTES = 2 << 20;

    static ShardStore at(SparkSession spark, String folder) throws IOException {
        Configuration hadoop = spark.sessionState().newHadoopConf();
        Path path = new Path(folder);
        return new ShardStore(
                path.getFileSystem(hadoop).makeQualified(path).toUri(),
                JavaSparkContext.fromSparkContext(spark.sparkContext())
                        .broadcast(new SerializableConfiguration(hadoop)));
    }

    FileSystem files() throws IOException {
        FileSystem files = FileSystem.get(root, configuration.value().value());
        // Indexes carry their own checksums, and Hadoop's .crc files would go stale when the engine changes one.
        return files instanceof LocalFileSystem local ? local.getRawFileSystem() : files;
    }

    Path path() {
        return new Path(root);
    }

    Path path(String name) {
        return new Path(path(), name);
    }

    boolean isLocal() {
        return "file".equals(root.getScheme());
    }

    java.nio.file.Path localPath(String name) {
        return java.nio.file.Path.of(path(name).toUri());
    }

    ShardManifest manifest() throws IOException {
        Path file = path(ShardManifest.FILE);
        try (InputStream in = files().open(file)) {
            return ShardManifest.read(in, file);
        } catch (FileNotFoundException e) {
            IOException missing = ShardManifest.missingIn(path());
            missing.initCause(e);
            throw missing;
        }
    }

    /** Writes a new file, and syncs it where the file system can. */
    void write(String name, Content content) throws IOException {
        try (FSDataOutputStream out = files().create(path(name), false, WRITE_BYTES)) {
            content.writeTo(out);
            if (out.hasCapability(StreamCapabilities.HSYNC)) {
                out.hsync();
            }
        }
    }

    void upload(java.nio.file.Path index, String name) throws IOException {
        try (DirectoryStream<java.nio.file.Path> contents = Files.newDirectoryStream(index)) {
            for (java.nio.file.Path file : contents) {
                write(name + "/" + file.getFileName(), out -> Files.copy(file, out));
            }
        }
    }

    void download(String name, java.nio.file.Path index) throws IOException {
        FileSystem files = files();
        Files.createDirectories(index);
        for (FileStatus file : files.listStatus(path(name))) {
            java.nio.file.Path copy = index.resolve(file.getPath().getName());
            try (InputStream in = files.open(file.getPath());
                    OutputStream out = new BufferedOutputStream(new FileOutputStream(copy.toFile()), WRITE_BYTES)) {
                in.transferTo(out);
            }
        }
    }

    /** What goes into a file. */
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }
}
