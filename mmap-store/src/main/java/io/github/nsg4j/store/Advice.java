package io.github.nsg4j.store;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Hints to Linux about a mapping. Without native access they are skipped, so the JVM prints no warning. */
final class Advice {
    private static final int MADV_RANDOM = 1;
    private static final int MADV_HUGEPAGE = 14;
    private static final boolean AVAILABLE =
            Advice.class.getModule().isNativeAccessEnabled() && "Linux".equals(System.getProperty("os.name"));

    private Advice() {}

    static void hugePages(MemorySegment mapping) {
        advise(mapping, MADV_HUGEPAGE);
    }

    static void random(MemorySegment mapping) {
        advise(mapping, MADV_RANDOM);
    }

    private static void advise(MemorySegment mapping, int advice) {
        // Linking takes tens of milliseconds in a cold JVM, which a small mapping never earns back.
        if (!AVAILABLE || !mapping.isMapped() || mapping.byteSize() < SectionFormat.HUGE_PAGE) {
            return;
        }
        long start = mapping.address() & -4096L;
        try {
            // A refusal only means that this kernel or file system takes no such hint.
            int _ = (int) Native.MADVISE.invokeExact(start, mapping.address() + mapping.byteSize() - start, advice);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call madvise", e);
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
