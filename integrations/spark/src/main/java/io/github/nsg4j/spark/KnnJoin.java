package io.github.nsg4j.spark;

import static org.apache.spark.sql.functions.col;

import io.github.nsg4j.Hits;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapGroupsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import scala.Tuple2;

/** The three stages of a join: send each query to its shards, search them, and merge the answers by query id. */
record KnnJoin(ExecutorCache cache, SearchTasks tasks, JoinOptions options) implements Serializable {
    /** Marks the search stage in Spark's UI and listener events. */
    static final String SEARCH_STAGE = "nsg4j search";

    /** Each partition of {@code homes} holds its own number, and is cached where that task's shards are open. */
    Dataset<Row> run(Dataset<?> queries, JavaRDD<Integer> homes) {
        JavaRDD<VectorRow> routed = VectorRow.shuffle(
                options.columns.read(queries, KeptColumns.NONE).mapPartitionsToPair(this::route), tasks.count());
        JavaRDD<Tuple2<Long, byte[]>> found =
                homes.zipPartitions(routed, this::search).setName(SEARCH_STAGE);
        int k = options.search().k();
        return queries.sparkSession()
                .createDataset(found.rdd(), Encoders.tuple(Encoders.LONG(), Encoders.BINARY()))
                .groupBy(col("_1"))
                .as(Encoders.LONG(), Encoders.tuple(Encoders.LONG(), Encoders.BINARY()))
                .flatMapGroups(
                        (FlatMapGroupsFunction<Long, Tuple2<Long, byte[]>, Row>) (id, answers) -> merge(id, answers, k),
                        Encoders.row(Neighbours.SCHEMA));
    }

    private int groupsAQuery() {
        return options.probes == 0 ? tasks.groups() : Math.min(options.probes, tasks.groups());
    }

    private Iterator<Tuple2<Integer, byte[]>> route(Iterator<VectorRow> queries) throws IOException {
        if (groupsAQuery() == tasks.groups()) {
            return Iterators.flatMap(queries, query -> address(query, group -> group));
        }
        NsgIndex centroids = cache.open(List.of(ShardManifest.CENTROIDS));
        SearchOptions probes = SearchOptions.top(options.probes).withExact();
        return Iterators.flatMap(queries, query -> {
            Hits nearest = query.searchIn(centroids, probes, "query");
            return address(query, i -> (int) nearest.id(i));
        });
    }

    private Iterator<Tuple2<Integer, byte[]>> address(VectorRow query, IntUnaryOperator groups) {
        byte[] packed = query.pack();
        List<Tuple2<Integer, byte[]>> copies = new ArrayList<>(groupsAQuery());
        for (int i = 0; i < groupsAQuery(); i++) {
            copies.add(new Tuple2<>(tasks.task(groups.applyAsInt(i), query.id), packed));
        }
        return copies.iterator();
    }

    private Iterator<Tuple2<Long, byte[]>> search(Iterator<Integer> task, Iterator<VectorRow> queries)
            throws IOException {
        NsgIndex index = cache.open(tasks.shardsOf(task.next()));
        SearchOptions search = options.search();
        return Iterators.map(
                queries, query -> new Tuple2<>(query.id, Neighbours.pack(query.searchIn(index, search, "query"))));
    }

    private Iterator<Row> merge(long queryId, Iterator<Tuple2<Long, byte[]>> answers, int k) {
        byte[] nearest = answers.next()._2();
        for (int merged = 1; answers.hasNext(); merged++) {
            if (merged == groupsAQuery()) {
                throw options.columns.repeated(queryId);
            }
            nearest = Neighbours.merge(nearest, answers.next()._2(), k);
        }
        return Neighbours.rows(queryId, nearest).iterator();
    }
}
