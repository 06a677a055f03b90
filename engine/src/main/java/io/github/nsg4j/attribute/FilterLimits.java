package io.github.nsg4j.attribute;

/** How large a filter may be, which bounds the stack, the memory and the time that one from a stranger can take. */
public final class FilterLimits {
    static final int MOST_CHARACTERS = 4_000_000;
    static final int MOST_DEPTH = 64;
    static final int MOST_COMPARISONS = 1024;
    static final int MOST_VALUES = 100_000;

    static final String TOO_DEEP = "a filter is nested at most 64 deep";
    static final String TOO_MANY_COMPARISONS = "a filter has at most 1,024 comparisons; use IN for many values";
    static final String TOO_MANY_VALUES = "a filter has at most 100,000 values";

    private int comparisons;
    private int values;

    private FilterLimits() {}

    /** The condition itself, if it is within the limits. */
    public static Condition check(Condition condition) {
        new FilterLimits().visit(condition, 0);
        return condition;
    }

    public static void checkValues(int values) {
        require(values <= MOST_VALUES, TOO_MANY_VALUES);
    }

    private void visit(Condition condition, int depth) {
        require(depth <= MOST_DEPTH, TOO_DEEP);
        switch (condition) {
            case Condition.Comparison comparison -> {
                require(++comparisons <= MOST_COMPARISONS, TOO_MANY_COMPARISONS);
                values += comparison.values().size();
                checkValues(values);
            }
            case Condition.Not not -> visit(not.negated(), depth + 1);
            case Condition.Junction junction -> junction.parts().forEach(part -> visit(part, depth + 1));
        }
    }

    private static void require(boolean within, String limit) {
        if (!within) {
            throw new IllegalArgumentException(limit);
        }
    }
}
