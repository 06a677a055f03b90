package io.github.nsg4j.io.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;

/** A vector as the base64 of its little-endian float32 values, which is how embedding services send it. */
final class Base64Floats {
    /** Other element types and byte orders, read as these, give sizes that no embedding has. */
    private static final float LARGEST = 1e15f;

    private static final int SHORTEST = 8;

    private Base64Floats() {}

    /** Whether the cell is base64, and not a number. */
    static boolean matches(char[] text, int start, int end) {
        boolean letters = false;
        for (int i = start; i < end; i++) {
            char c = text[i];
            if (c >= 128 || !(Character.isLetterOrDigit(c) || c == '+' || c == '/' || c == '=')) {
                return false;
            }
            letters |= Character.isLetter(c) && c != 'e' && c != 'E';
        }
        return letters && end - start >= SHORTEST && (end - start) % 4 == 0;
    }

    /** Returns how many values the cell holds; those that fit go to {@code out}. */
    static int decode(char[] text, int start, int end, float[] out) {
        ByteBuffer bytes;
        try {
            bytes = ByteBuffer.wrap(Base64.getDecoder().decode(new String(text, start, end - start)));
        } catch (IllegalArgumentException e) {
            throw new NumberFormatException("the cell holds neither numbers nor base64");
        }
        int count = bytes.order(ByteOrder.LITTLE_ENDIAN).remaining() / Float.BYTES;
        boolean plausible = bytes.remaining() % Float.BYTES == 0;
        for (int i = 0; i < count; i++) {
            float value = bytes.getFloat();
            plausible &= Math.abs(value) < LARGEST;
            if (i < out.length) {
                out[i] = value;
            }
        }
        if (!plausible) {
            throw new NumberFormatException("the cell holds neither numbers nor the base64 of little-endian float32");
        }
        return count;
    }
}
