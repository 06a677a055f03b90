package io.github.nsg4j.store;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Hints to Linux about a mapping. Without native access they are skipped, so the JVM prints no warning. */
public final class Advice {
    private static final int MADV_RANDOM = 1;
    private static final int MADV_WILLNEED = 3;
    private static final int MADV_HUGEPAGE = 14;
    private static final int MADV_COLLAPSE = 25;
    private static final boolean AVAILABLE =
            Advice.class.getModule().isNativeAccessEnabled() && "Linux".equals(System.getProperty("os.name"));

    private static volatile boolean linked;

    private Advice() {}

    /** Has a range read from the disk, and mapped, two megabytes at a time. */
    public static void hugePages(MemorySegment mapping) {
        advise(mapping, MADV_HUGEPAGE);
    }

    /**
     * For a file that is being opened, where the hint only shapes later reads from the disk. Linking takes longer than
     * all the rest of a cold JVM's open, so another thread does it.
     */
    static void hugePagesSoon(MemorySegment mapping) {
        if (linked) {
            hugePages(mapping);
        } else if (worthAdvising(mapping)) {
            Thread.ofPlatform().name("nsg4j-advice").daemon().start(new Later(mapping));
        }
    }

    /** For plain memory, which Java has zeroed in small pages before it could be advised. */
    static void gatherIntoHugePages(MemorySegment memory) {
        if (AVAILABLE) {
            advise(memory, 0, memory.byteSize(), MADV_HUGEPAGE);
            advise(memory, 0, memory.byteSize(), MADV_COLLAPSE);
        }
    }

    static void random(MemorySegment mapping) {
        advise(mapping, MADV_RANDOM);
    }

    /** Starts reading a range from the disk, without waiting for it. */
    public static void willNeed(MemorySegment mapping, long offset, long length) {
        if (worthAdvising(mapping)) {
            advise(mapping, offset, length, MADV_WILLNEED);
        }
    }

    private static void advise(MemorySegment mapping, int advice) {
        if (worthAdvising(mapping)) {
            advise(mapping, 0, mapping.byteSize(), advice);
        }
    }

    private static void advise(MemorySegment mapping, long offset, long length, int advice) {
        long start = (mapping.address() + offset) & -4096L;
        try {
            MethodHandle madvise = Native.MADVISE;
            linked = true;
            if (!mapping.scope().isAlive()) {
                return;
            }
            // A refusal only means that this kernel or file system takes no such hint.
            int _ = (int) madvise.invokeExact(start, mapping.address() + offset + length - start, advice);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call madvise", e);
        }
    }

    private static boolean worthAdvising(MemorySegment mapping) {
        return AVAILABLE && mapping.isMapped() && mapping.byteSize() >= SectionFormat.HUGE_PAGE;
    }

    private record Later(MemorySegment mapping) implements Runnable {
        @Override
        public void run() {
            hugePages(mapping);
        }
    }

    private static final class Native {
        @SuppressWarnings("restricted") // Reached only when native access is enabled.
        static final MethodHandle MADVISE = Linker.nativeLinker()
                .downcallHandle(
                        Linker.nativeLinker().defaultLookup().findOrThrow("madvise"),
                        FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT));
    }
}
