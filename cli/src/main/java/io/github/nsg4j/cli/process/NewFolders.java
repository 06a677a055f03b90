package io.github.nsg4j.cli.process;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes a folder and its missing parents. Closing removes those it made if they are still empty, and nothing else. */
public final class NewFolders implements AutoCloseable {
    private final List<Path> innermostFirst;

    private NewFolders(List<Path> innermostFirst) {
        this.innermostFirst = innermostFirst;
    }

    public static NewFolders create(Path folder) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new NotDirectoryException(folder.toString());
        }
        List<Path> missing = new ArrayList<>();
        for (Path p = folder; p != null && Files.notExists(p, LinkOption.NOFOLLOW_LINKS); p = p.getParent()) {
            missing.add(p);
        }
        Files.createDirectories(folder);
        return new NewFolders(missing);
    }

    @Override
    public void close() throws IOException {
        for (Path folder : innermostFirst) {
            try {
                Files.deleteIfExists(folder);
            } catch (DirectoryNotEmptyException inUse) {
                return;
            }
        }
    }
}
