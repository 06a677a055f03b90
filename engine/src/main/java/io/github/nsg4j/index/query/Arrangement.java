package io.github.nsg4j.index.query;

import java.util.List;

/** A way to choose hits by more than their nearness. It is made of plain searches, all in one view. */
public sealed interface Arrangement permits Grouping, Diversity {
    /** The hits in their final order. */
    List<Hit> choose(Candidates candidates, int k);
}
