package io.github.nsg4j.kernels;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** Decides between the Vector API and plain loops. Where the JIT cannot compile it, the Vector API is far slower. */
final class KernelChoice {
    private KernelChoice() {}

    static boolean useSimd() {
        if ("scalar".equals(System.getProperty("nsg4j.kernels"))) {
            return false;
        }
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return decline("start Java with --add-modules jdk.incubator.vector");
        }
        if (!optimisingCompilerRuns()) {
            return decline("run on a HotSpot JVM with its C2 compiler on");
        }
        // The first AVX has wide vectors of floats but not of ints, and the kernels need both.
        if (!option("UseFMA").equals("true") || option("UseAVX").matches("[01]") || Lanes.COUNT < 4) {
            return decline("run on a CPU with AVX2, or with NEON");
        }
        return true;
    }

    private static boolean optimisingCompilerRuns() {
        return option("UseCompiler").equals("true")
                && !option("UseJVMCICompiler").equals("true")
                && !option("CompilationMode").equals("quick-only")
                && !option("NeverActAsServerClassMachine").equals("true")
                && (option("TieredCompilation").equals("false")
                        || option("TieredStopAtLevel").equals("4"));
    }

    private static String option(String name) {
        HotSpotDiagnosticMXBean hotSpot = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        try {
            return hotSpot == null ? "" : hotSpot.getVMOption(name).getValue();
        } catch (IllegalArgumentException unknownToThisJvm) {
            return "";
        }
    }

    private static boolean decline(String remedy) {
        System.getLogger("io.github.nsg4j")
                .log(System.Logger.Level.WARNING, "nsg4j is using plain loops. For several times the speed, " + remedy);
        return false;
    }
}
