package io.github.nsg4j.spark;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Finds shards on a local disk, as in {@code NsgIndex.open(ShardFolders.in(folder))}. Needs neither Spark nor Hadoop. */
public final class ShardFolders {
    private ShardFolders() {}

    /**
     * The index folders of the build that was published in this folder, or copied to it.
     *
     * @throws java.nio.file.NoSuchFileException if it holds no finished build
     */
    public static List<Path> in(Path folder) throws IOException {
        Path file = folder.resolve(ShardManifest.FILE);
        if (Files.notExists(file)) {
            throw ShardManifest.missingIn(folder);
        }
        try (InputStream in = Files.newInputStream(file)) {
            return ShardManifest.read(in, file).shardNames().stream()
                    .map(folder::resolve)
                    .toList();
        }
    }
}
