package io.github.nsg4j.spark;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;

/**
 * Spark reports a job's failure while its other tasks still run, and those would write files after the clean-up. This
 * waits for them. Spark delivers a listener's events on one thread.
 */
final class SettledJob extends SparkListener {
    private static final String PROPERTY = "nsg4j.job";
    /** A task that takes longer to stop leaves files that nothing reads. */
    private static final int MOST_SECONDS = 10;

    private final String mark = UUID.randomUUID().toString();
    private final Set<Object> stages = new HashSet<>();
    private final Set<Long> runningTasks = new HashSet<>();
    private final CountDownLatch settled = new CountDownLatch(1);
    private int job = -1;
    private boolean ended;

    private SettledJob() {}

    static <T> List<T> collect(JavaRDD<T> results) {
        SparkContext spark = results.context();
        SettledJob listener = new SettledJob();
        spark.addSparkListener(listener);
        spark.setLocalProperty(PROPERTY, listener.mark);
        try {
            return results.collect();
        } catch (Exception failure) {
            listener.await();
            throw failure;
        } finally {
            spark.setLocalProperty(PROPERTY, null);
            spark.removeSparkListener(listener);
        }
    }

    private void await() {
        try {
            var _ = settled.await(MOST_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void onJobStart(SparkListenerJobStart event) {
        if (event.properties() != null && mark.equals(event.properties().getProperty(PROPERTY))) {
            job = event.jobId();
            event.stageIds().foreach(stages::add);
        }
    }

    @Override
    public void onTaskStart(SparkListenerTaskStart event) {
        if (stages.contains(event.stageId())) {
            runningTasks.add(event.taskInfo().taskId());
        }
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd event) {
        runningTasks.remove(event.taskInfo().taskId());
        signalIfSettled();
    }

    @Override
    public void onJobEnd(SparkListenerJobEnd event) {
        ended |= event.jobId() == job;
        signalIfSettled();
    }

    private void signalIfSettled() {
        if (ended && runningTasks.isEmpty()) {
            settled.countDown();
        }
    }
}
