/** An embedded nearest-neighbour engine. Start at {@code NsgWriter} and {@code NsgIndex}. */
module io.github.nsg4j {
    requires static org.jspecify;
    requires jdk.jfr;
    requires io.github.nsg4j.kernels;
    requires io.github.nsg4j.store;

    exports io.github.nsg4j;
}
