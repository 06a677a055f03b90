package io.github.nsg4j.spark;

import java.util.Iterator;
import java.util.function.Function;
import scala.jdk.javaapi.CollectionConverters;

/** Lazy steps over a partition, which may be larger than memory. */
final class Iterators {
    private Iterators() {}

    static <A, B> Iterator<B> map(Iterator<A> items, Function<A, B> step) {
        return CollectionConverters.asJava(CollectionConverters.asScala(items).map(step::apply));
    }

    static <A, B> Iterator<B> flatMap(Iterator<A> items, Function<A, Iterator<B>> step) {
        return CollectionConverters.asJava(
                CollectionConverters.asScala(items).flatMap(item -> CollectionConverters.asScala(step.apply(item))));
    }
}
