package io.github.nsg4j.build;

final class Clock {
    static final boolean ON = Boolean.getBoolean("clock");
    static long last = System.nanoTime();

    static void lap(String s, Rows p) {
        if (ON && p.span() == 1) {
            long now = System.nanoTime();
            System.err.printf("%s %.2f, ", s, (now - last) / 1e9);
            last = now;
        }
    }
}
