package io.github.nsg4j.kernels;

/** Selection in plain loops. */
final class ScalarSelection implements Selection {
    @Override
    public void insert(long[] sorted, int length, long[] values, int count) {
        for (int i = 0; i != count; i++) {
            long value = values[i];
            if (value < sorted[length]) {
                values[i] = sorted[length];
                int at = length;
                for (; sorted[at - 1] > value; at--) {
                    sorted[at] = sorted[at - 1];
                }
                sorted[at] = value;
            }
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

    @Override
    public int countBelow(float[] values, int from, int to, float bound) {
        int count = 0;
        for (int at = from; at < to; at++) {
            count += values[at] < bound ? 1 : 0;
        }
        return count;
    }
}
