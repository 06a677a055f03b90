package io.github.nsg4j.store;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The memory of this machine, or of the container this process runs in. */
public final class Machine {
    private static final int RESERVED_SHARE = 8;
    private static final long MEMORY = measure();

    private Machine() {}

    /** Physical memory in bytes, or the container's limit where that is lower. */
    public static long memory() {
        return MEMORY;
    }

    /** About how many changed bytes of files Linux holds before it keeps writing them to the disk. */
    public static long dirtyBytes() {
        return MEMORY / 12;
    }

    /** What this process can take now and leave room for its heap to grow. Zero where the system does not tell. */
    static long spareBytes() {
        try {
            long free =
                    Math.min(field("/proc/meminfo", "MemAvailable"), MEMORY - field("/proc/self/status", "RssAnon"));
            Runtime heap = Runtime.getRuntime();
            return free - (heap.maxMemory() - heap.totalMemory()) - MEMORY / RESERVED_SHARE;
        } catch (IOException notLinux) {
            return 0;
        }
    }

    /** Reads Linux's own files first, because starting the management beans would slow down every open. */
    private static long measure() {
        try {
            long bytes = field("/proc/meminfo", "MemTotal");
            for (String line : Files.readAllLines(Path.of("/proc/self/cgroup"))) {
                String group = line.substring(line.indexOf('/') + 1);
                if (line.startsWith("0::")) {
                    bytes = Math.min(bytes, limit(Path.of("/sys/fs/cgroup"), group, "memory.max"));
                } else if (line.contains("memory")) {
                    bytes = Math.min(bytes, limit(Path.of("/sys/fs/cgroup/memory"), group, "memory.limit_in_bytes"));
                }
            }
            return bytes;
        } catch (IOException | NumberFormatException notLinux) {
            return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                    .getTotalMemorySize();
        }
    }

    /** The tightest limit on a control group or any group above it. */
    static long limit(Path root, String group, String file) throws IOException {
        long bytes = Long.MAX_VALUE;
        for (Path at = root.resolve(group); at != null && at.startsWith(root); at = at.getParent()) {
            if (Files.isReadable(at.resolve(file))) {
                String text = Files.readString(at.resolve(file));
                bytes = text.startsWith("max") ? bytes : Math.min(bytes, number(text));
            }
        }
        return bytes;
    }

    private static long field(String file, String name) throws IOException {
        for (String line : Files.readAllLines(Path.of(file), StandardCharsets.ISO_8859_1)) {
            if (line.startsWith(name)) {
                return number(line) * 1024;
            }
        }
        throw new IOException(file + " has no " + name);
    }

    private static long number(String line) {
        return Long.parseLong(
                line.substring(line.indexOf(':') + 1).replace("kB", "").trim());
    }
}
