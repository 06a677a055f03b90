package io.github.nsg4j.kernels;

import java.util.Arrays;
import java.util.List;

/**
 * One kernel call on fixed inputs.
 *
 * @param call may be repeated, and allocates nothing of its own
 * @param check compares the outputs with a plain loop in doubles
 * @param outputs the arrays that the call writes
 */
record Trial(Runnable call, Runnable check, List<Object> outputs) {
    /** Calls the kernel, checks it, and returns a hash of the bits that it wrote. */
    int run() {
        call.run();
        check.run();
        return Arrays.deepHashCode(outputs.toArray());
    }
}
