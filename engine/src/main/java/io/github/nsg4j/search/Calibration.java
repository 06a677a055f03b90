package io.github.nsg4j.search;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The effort that each recall takes on one segment: for k = 1, 10 and 100, the share of true neighbours that sampled
 * searches missed at each rung of {@link Effort}.
 *
 * <pre>
 * | int self rung | for each k: int rungs, int complete, float margin, float missed[rungs] |
 * | the {@link Remoteness} | unless that is empty, another calibration for remote queries |
 * </pre>
 */
public final class Calibration {
    public static final List<Integer> KS = List.of(1, 10, 100);

    /** For a segment with no graph. */
    static final Calibration NONE = new Calibration(List.of(), 0);

    /** Past the last measured rung, each further one is taken to leave this share of the misses. */
    private static final double MISSES_LEFT_BY_A_RUNG = 0.7;

    /** What a search allows by default, and a little more for rounding. */
    private static final double USUAL_MISSES = 0.0501;

    /** Where one rung cuts the misses by more than this, as ties make it, the whole gain may come at its very end. */
    private static final float CLIFF = 4;

    private final List<Curve> curves;
    private final int selfRung;
    private final Remoteness remoteness;
    private final @Nullable Calibration far;

    /**
     * The misses at each rung from 0, never rising and never zero.
     *
     * @param complete whether the last rung missed nothing; if not, higher ones cost more than a scan
     * @param margin the share of the allowed misses to aim for, as real queries may be harder than the sampled
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Curve(float[] missed, boolean complete, float margin) {
        private float rung(double allowed) {
            double aim = margin * allowed;
            int last = missed.length - 1;
            if (aim < missed[last]) {
                if (complete) {
                    return last + (float) (Math.log(aim / missed[last]) / Math.log(MISSES_LEFT_BY_A_RUNG));
                }
                if (missed[last] > (allowed + aim) / 2) {
                    return Float.POSITIVE_INFINITY;
                }
                // Near enough, and the first rung that gets there will do.
                aim = missed[last];
            }
            int rung = 0;
            while (missed[rung] > aim) {
                rung++;
            }
            if (rung == 0 || missed[rung - 1] > CLIFF * missed[rung]) {
                return rung;
            }
            return rung - (float) (Math.log(aim / missed[rung]) / Math.log(missed[rung - 1] / missed[rung]));
        }
    }

    /** From the self rung up, a search for one row finds a stored vector itself. */
    public Calibration(List<Curve> curves, int selfRung) {
        this(curves, selfRung, Remoteness.NEVER, null);
    }

    private Calibration(List<Curve> curves, int selfRung, Remoteness remoteness, @Nullable Calibration far) {
        this.selfRung = selfRung;
        this.curves = List.copyOf(curves);
        this.remoteness = remoteness;
        this.far = far;
    }

    /** With a second calibration, for the walks that end far from the rows. */
    public Calibration withFar(Remoteness when, Calibration other) {
        return new Calibration(curves, selfRung, when, other);
    }

    static Calibration fromBytes(byte[] bytes) {
        return read(ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN));
    }

    private static Calibration read(ByteBuffer in) {
        int selfRung = in.getInt();
        Curve[] curves = new Curve[KS.size()];
        for (int i = 0; i < curves.length; i++) {
            float[] missed = new float[in.getInt()];
            curves[i] = new Curve(missed, in.getInt() != 0, in.getFloat());
            for (int rung = 0; rung < missed.length; rung++) {
                missed[rung] = in.getFloat();
            }
        }
        Remoteness remoteness = Remoteness.read(in);
        return new Calibration(List.of(curves), selfRung, remoteness, remoteness.canBeFar() ? read(in) : null);
    }

    public byte[] toBytes() {
        byte[] farBytes = far == null ? new byte[0] : far.toBytes();
        int size = Integer.BYTES
                + remoteness.byteSize()
                + farBytes.length
                + curves.stream()
                        .mapToInt(curve -> 12 + Float.BYTES * curve.missed.length)
                        .sum();
        ByteBuffer out = ByteBuffer.allocate(size).order(LITTLE_ENDIAN).putInt(selfRung);
        for (Curve curve : curves) {
            out.putInt(curve.missed.length).putInt(curve.complete ? 1 : 0).putFloat(curve.margin);
            for (float missed : curve.missed) {
                out.putFloat(missed);
            }
        }
        remoteness.write(out);
        return out.put(farBytes).array();
    }

    Remoteness remoteness() {
        return remoteness;
    }

    /** As {@link #rung}, for a query that has proved remote. */
    float farRung(int k, double recall) {
        return far == null ? 0 : far.rung(k, recall);
    }

    /** The rung that gives this recall: infinite where only a scan does. */
    public float rung(int k, double recall) {
        double allowed = 1 - recall;
        // Lower rungs stop short of the k-th distance, which is safe only for queries like the sampled ones.
        float floor = k == 1 ? Math.max(selfRung, Effort.PLAIN_RUNG) : Effort.PLAIN_RUNG;
        return Math.max(measuredRung(k, allowed), floor * (float) Math.min(1, USUAL_MISSES / allowed));
    }

    private float measuredRung(int k, double allowed) {
        double decade = Math.min(Math.log10(k), curves.size() - 1);
        int below = (int) decade;
        float rung = curves.get(below).rung(allowed);
        if (decade == below || Float.isInfinite(rung)) {
            return rung;
        }
        // Halfway between two measured ks in ratio, the harder one still decides.
        float above = curves.get(below + 1).rung(allowed);
        double share = decade - below;
        return above > rung ? above : (float) (rung + (above - rung) * share * share);
    }

    /** The most recall that a walk gives at every k. */
    public double bestRecall() {
        double best = curves.isEmpty() ? 0 : 1;
        for (Curve curve : curves) {
            double missed = curve.missed[curve.missed.length - 1];
            best = Math.min(best, curve.complete ? 1 : Math.max(0, 1 - 2 * missed / (1 + curve.margin)));
        }
        return best;
    }
}
