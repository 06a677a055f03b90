package io.github.nsg4j.search;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The little that a walk cannot judge for itself: which queries lie away from the rows, and so need a {@link Survey}.
 *
 * <pre>
 * | int -2 | float rare distance | float rare remoteness | float found share | float leeway | int longest[] |
 * </pre>
 */
public final class Calibration {
    /** For a segment that is always scanned. */
    static final Calibration SCAN = new Calibration(0, 0, 1, 0, new int[0]);

    /** Format 1 has a number here that is not negative. */
    private static final int MARK = -2;

    private static final int FIXED_BYTES = 20;

    /** The squared distance to the nearest other row that few rows pass. Negative if every query needs a survey. */
    private final float rareDistance;

    /** Likewise for {@link Survey#remoteness}, which tells too where the rows lie more densely than most. */
    private final float rareRemoteness;

    /** The share of sampled rows for which a brief walk found the row, or a better answer. */
    final float foundShare;

    /** Scales the misses that a walk aims at: one, unless the user's own queries showed otherwise. Zero means scan. */
    final float leeway;

    /** Under the inner product, the longest nodes. They can win from any direction, and few edges lead out to them. */
    final int[] longest;

    Calibration(float rareDistance, float rareRemoteness, float foundShare, float leeway, int[] longest) {
        this.rareDistance = rareDistance;
        this.rareRemoteness = rareRemoteness;
        this.foundShare = foundShare;
        this.leeway = leeway;
        this.longest = longest;
    }

    /** Null for the curves of format 1. */
    static @Nullable Calibration fromBytes(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
        if (in.getInt() != MARK) {
            return null;
        }
        int[] longest = new int[(bytes.length - FIXED_BYTES) / Integer.BYTES];
        Calibration calibration = new Calibration(in.getFloat(), in.getFloat(), in.getFloat(), in.getFloat(), longest);
        in.asIntBuffer().get(longest);
        return calibration;
    }

    public byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate(FIXED_BYTES + Integer.BYTES * longest.length)
                .order(LITTLE_ENDIAN);
        out.putInt(MARK)
                .putFloat(rareDistance)
                .putFloat(rareRemoteness)
                .putFloat(foundShare)
                .putFloat(leeway);
        out.asIntBuffer().put(longest);
        return out.array();
    }

    boolean alwaysSurveys() {
        return rareDistance < 0;
    }

    /** Whether the walk just made ended as few of the stored rows' do. */
    boolean endedRemote(Survey survey) {
        return survey.distance(0) > rareDistance || survey.remoteness(0) > rareRemoteness;
    }

    public Calibration withLeeway(float other) {
        return new Calibration(rareDistance, rareRemoteness, foundShare, other, longest);
    }
}
