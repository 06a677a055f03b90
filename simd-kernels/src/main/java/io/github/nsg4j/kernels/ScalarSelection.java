package io.github.nsg4j.kernels;

/** Selection in plain loops. */
final class ScalarSelection implements Selection {
    @Override
    public void insert(long[] sorted, int length, long value) {
        for (int at = length; sorted[at] > value; at--) {
            sorted[at] = Math.max(sorted[at - 1], value);
        }
    }

    @Override
    public int below(float[] values, int from, int to, float bound, int[] positions) {
        int count = 0;
        for (int at = from; at < to; at++) {
            positions[count] = at;
            count += values[at] < bound ? 1 : 0;
        }
        return count;
    }
}
