package io.github.nsg4j;

/**
 * What a writer has in hand at one moment.
 *
 * @param uncommittedRows the rows added and not yet committed, counting any that were replaced or deleted again
 * @param runningMerges the background merges under way
 * @param waitingMerges the merges that are due, but wait for others to end or for another try
 */
public record WriterStatus(long uncommittedRows, int runningMerges, int waitingMerges) {}
