/** Bytes on disk: mappings, sections, checksums, the commit protocol and the lock. */
module io.github.nsg4j.store {
    requires static org.jspecify;
    requires jdk.management;

    exports io.github.nsg4j.store;
}
