/** Arithmetic for nsg4j: distances, tiles, rotation and code scans. */
module io.github.nsg4j.kernels {
    requires jdk.management;
    requires static jdk.incubator.vector;

    exports io.github.nsg4j.kernels to
            io.github.nsg4j;
}
