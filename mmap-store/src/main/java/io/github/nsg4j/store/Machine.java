package io.github.nsg4j.store;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** The memory of this machine, or of the container this process runs in. */
public final class Machine {
    private static final long MEMORY = measure();

    private Machine() {}

    /** Physical memory in bytes, or the container's limit where that is lower. */
    public static long memory() {
        return MEMORY;
    }

    /** Reads Linux's own files first, because starting the management beans would slow down every open. */
    private static long measure() {
        try {
            long bytes = number(Files.readAllLines(Path.of("/proc/meminfo")).getFirst()) * 1024;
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

    private static long number(String line) {
        return Long.parseLong(
                line.substring(line.indexOf(':') + 1).replace("kB", "").trim());
    }
}
