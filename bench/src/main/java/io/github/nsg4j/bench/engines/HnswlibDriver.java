package io.github.nsg4j.bench.engines;

import io.github.nsg4j.bench.data.Cache;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** Compiles {@code hnswlib-driver.cpp} for this CPU against the installed headers, and links its functions. */
final class HnswlibDriver {
    private static final String SOURCE = "hnswlib-driver.cpp";
    private static final String LIBRARY = "driver.so";
    private static final List<String> COMPILER = List.of("c++", "-std=c++17", "-O3", "-march=native", "-DNDEBUG");

    private final SymbolLookup functions;

    @SuppressWarnings("restricted")
    HnswlibDriver(Cache cache) throws IOException {
        Path folder = cache.folder(new Cache.Key("hnswlib driver", version()), empty -> {
            String library = empty.resolve(LIBRARY).toString();
            compile("-shared", "-fPIC", "-pthread", "-o", library);
        });
        functions = SymbolLookup.libraryLookup(folder.resolve(LIBRARY), Arena.global());
    }

    /** A checksum of the preprocessed source, which changes with the driver, the headers and the CPU's features. */
    static String version() throws IOException {
        return UUID.nameUUIDFromBytes(compile("-E", "-dD", "-P")).toString();
    }

    @SuppressWarnings("restricted")
    MethodHandle link(String name, MemoryLayout result, MemoryLayout... arguments) {
        return Linker.nativeLinker()
                .downcallHandle(functions.findOrThrow(name), FunctionDescriptor.of(result, arguments));
    }

    private static byte[] compile(String... options) throws IOException {
        List<String> command = new ArrayList<>(COMPILER);
        command.addAll(List.of(options));
        command.addAll(List.of("-w", "-x", "c++", "-"));
        try (InputStream source = Objects.requireNonNull(HnswlibDriver.class.getResourceAsStream(SOURCE))) {
            Process compiler = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            try (OutputStream in = compiler.getOutputStream()) {
                source.transferTo(in);
            }
            byte[] output = compiler.getInputStream().readAllBytes();
            if (compiler.onExit().join().exitValue() != 0) {
                throw new IOException("c++ failed");
            }
            return output;
        } catch (IOException e) {
            throw new IOException(
                    "the engine hnswlib needs a C++ compiler and hnswlib's headers (apt install g++ libhnswlib-dev): "
                            + e.getMessage(),
                    e);
        }
    }
}
