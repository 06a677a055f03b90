package io.github.nsg4j.spark;

import io.github.nsg4j.Metric;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.stream.IntStream;

/** Describes a finished build. It is written last, so a folder without one holds no shards. Needs no Spark. */
record ShardManifest(String build, Metric metric, int dimension, long rows, long bytes, int shards, boolean clustered)
        implements Serializable {
    static final String FILE = "_shards.properties";
    static final String CENTROIDS = "_centroids";
    private static final String FORMAT = "1";

    static String shardName(int shard) {
        return String.format(Locale.ROOT, "shard-%05d", shard);
    }

    static NoSuchFileException missingIn(Object folder) {
        return new NoSuchFileException(
                folder.toString(), null, "no finished build of shards is here: " + FILE + " is missing");
    }

    static ShardManifest read(InputStream in, Object file) throws IOException {
        try {
            Properties values = new Properties();
            values.load(in);
            String format = get(values, "format");
            if (!format.equals(FORMAT)) {
                throw new IOException(file + " has format " + format + ", but this version reads format " + FORMAT);
            }
            int shards = Integer.parseInt(get(values, "shards"));
            if (shards < 1) {
                throw new IllegalArgumentException("it lists " + shards + " shards");
            }
            return new ShardManifest(
                    get(values, "build"),
                    Metric.valueOf(get(values, "metric")),
                    Integer.parseInt(get(values, "dimension")),
                    Long.parseLong(get(values, "rows")),
                    Long.parseLong(get(values, "bytes")),
                    shards,
                    Boolean.parseBoolean(get(values, "clustered")));
        } catch (IllegalArgumentException e) {
            throw new IOException(file + " is damaged: " + e.getMessage(), e);
        }
    }

    List<String> shardNames() {
        return IntStream.range(0, shards).mapToObj(ShardManifest::shardName).toList();
    }

    void write(OutputStream out) throws IOException {
        Properties values = new Properties();
        values.setProperty("format", FORMAT);
        values.setProperty("build", build);
        values.setProperty("metric", metric.name());
        values.setProperty("dimension", Integer.toString(dimension));
        values.setProperty("rows", Long.toString(rows));
        values.setProperty("bytes", Long.toString(bytes));
        values.setProperty("shards", Integer.toString(shards));
        values.setProperty("clustered", Boolean.toString(clustered));
        values.store(out, "nsg4j shards");
    }

    private static String get(Properties values, String key) {
        String value = values.getProperty(key);
        if (value == null) {
            throw new IllegalArgumentException("it has no '" + key + "'");
        }
        return value;
    }
}
