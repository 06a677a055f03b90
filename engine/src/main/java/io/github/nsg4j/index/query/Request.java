package io.github.nsg4j.index.query;

import io.github.nsg4j.index.select.Restriction;
import java.time.Duration;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a search asks for beyond what each segment's own search needs to know.
 *
 * @param arrangement how the hits are chosen, if not by nearness alone
 * @param extras what is fetched with them
 * @param attributes the names of the attributes fetched, unless all are
 * @param timeLimit in nanoseconds
 */
public record Request(
        Restriction restriction,
        @Nullable Arrangement arrangement,
        Set<Extra> extras,
        Set<String> attributes,
        long timeLimit) {
    /** Over a century, and small enough that a deadline cannot overflow. */
    public static final long NO_TIME_LIMIT = Long.MAX_VALUE / 2;

    public static final Request PLAIN = new Request(Restriction.NONE, null, Set.of(), Set.of(), NO_TIME_LIMIT);

    public enum Extra {
        KEYS,
        PAYLOADS,
        VECTORS,
        CHOSEN_ATTRIBUTES,
        ALL_ATTRIBUTES,
        PLANS
    }

    public Request with(Restriction narrower) {
        return new Request(narrower, arrangement, extras, attributes, timeLimit);
    }

    public Request with(Arrangement chosen) {
        if (arrangement != null && !arrangement.getClass().isInstance(chosen)) {
            throw new IllegalArgumentException("a search is either grouped or diverse, not both");
        }
        return new Request(restriction, chosen, extras, attributes, timeLimit);
    }

    public Request with(Extra extra) {
        Set<Extra> all = EnumSet.of(extra);
        all.addAll(extras);
        return new Request(restriction, arrangement, all, attributes, timeLimit);
    }

    public Request withAttributes(Collection<String> names) {
        Set<String> all = new LinkedHashSet<>(attributes);
        all.addAll(List.copyOf(names));
        return new Request(restriction, arrangement, extras, all, timeLimit).with(Extra.CHOSEN_ATTRIBUTES);
    }

    public Request withTimeLimit(Duration limit) {
        long nanos = Math.clamp(TimeUnit.NANOSECONDS.convert(limit), 0, NO_TIME_LIMIT);
        return new Request(restriction, arrangement, extras, attributes, nanos);
    }

    /** Adds the filters, and every other setting that is in use, as values that are equal when the settings are. */
    public void describe(Map<String, Object> settings) {
        settings.put("filters", restriction.filters());
        if (!restriction.seen().rows().isEmpty()) {
            settings.put("after", restriction.seen());
        }
        if (arrangement != null) {
            settings.put("arrangement", arrangement);
        }
        if (!extras.isEmpty()) {
            settings.put("extras", extras);
            settings.put("attributes", attributes);
        }
        if (timeLimit != NO_TIME_LIMIT) {
            settings.put("timeLimit", Duration.ofNanos(timeLimit));
        }
    }

    /** Whether ids and distances are all that its hits hold. */
    boolean isBare() {
        return arrangement == null
                && extras.isEmpty()
                && restriction.seen().rows().isEmpty();
    }
}
