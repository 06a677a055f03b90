package io.github.nsg4j.index.segment;

import io.github.nsg4j.store.Bytes;
import java.nio.charset.StandardCharsets;

/** String keys as they are stored. */
public final class Keys {
    private Keys() {}

    /** A key's UTF-8 bytes, or none for a key that no row can have. */
    public static byte[] encode(String key) {
        byte[] bytes = key.getBytes(StandardCharsets.UTF_8);
        // Half a surrogate pair would be stored as '?', and so stand for another key.
        return decode(bytes).equals(key) ? bytes : Bytes.NONE;
    }

    public static String decode(byte[] key) {
        return new String(key, StandardCharsets.UTF_8);
    }
}
