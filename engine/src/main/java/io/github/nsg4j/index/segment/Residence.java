package io.github.nsg4j.index.segment;

/** How much of a segment its share of the memory budget holds. */
enum Residence {
    /** All of it, so the file is read in long runs. */
    WHOLE,
    /** What walks read. The rest comes from the disk a page at a time, when a search ranks it. */
    WALKED,
    /** Not even that: every page is read only when it is touched. */
    NONE
}
