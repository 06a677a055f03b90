package io.github.nsg4j.index.commit;

import java.nio.file.Path;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/** A stretch of a writer's work, as an event for the JDK Flight Recorder. It ends when it is closed. */
public interface WriterEvent extends AutoCloseable {
    static WriterEvent commit(Path folder) {
        return Unrecorded.recorderIsOff() ? new Unrecorded() : new CommitEvent().in(folder);
    }

    static WriterEvent merge(Path folder) {
        return Unrecorded.recorderIsOff() ? new Unrecorded() : new MergeEvent().in(folder);
    }

    static WriterEvent waitForMerges(Path folder) {
        return Unrecorded.recorderIsOff() ? new Unrecorded() : new WaitEvent().in(folder);
    }

    /** Notes that it has succeeded. */
    default void published(long newRows, long newBytes, long newGeneration) {}

    @Override
    void close();

    /** Loading an event's class starts much of the recorder, which a short-lived process would feel. */
    final class Unrecorded implements WriterEvent {
        private static final boolean HAS_RECORDER =
                ModuleLayer.boot().findModule("jdk.jfr").isPresent();

        static boolean recorderIsOff() {
            return !HAS_RECORDER || !FlightRecorder.isInitialized();
        }

        @Override
        public void close() {}
    }

    @Category("nsg4j")
    @StackTrace(false)
    abstract class FolderEvent extends Event implements WriterEvent {
        @Label("Folder")
        String folder = "";

        WriterEvent in(Path path) {
            folder = path.toString();
            begin();
            return this;
        }

        @Override
        public void close() {
            commit();
        }
    }

    abstract class PublishingEvent extends FolderEvent {
        @Label("Rows")
        long rows;

        @Label("Bytes Written")
        @DataAmount
        long bytes;

        @Label("Generation")
        @Description("0 if it failed or was cancelled")
        long generation;

        @Override
        public void published(long newRows, long newBytes, long newGeneration) {
            rows = newRows;
            bytes = newBytes;
            generation = newGeneration;
        }
    }

    @Name("nsg4j.Commit")
    @Label("Commit")
    final class CommitEvent extends PublishingEvent {}

    @Name("nsg4j.Merge")
    @Label("Merge")
    final class MergeEvent extends PublishingEvent {}

    @Name("nsg4j.WaitForMerges")
    @Label("Wait for Merges")
    final class WaitEvent extends FolderEvent {}
}
