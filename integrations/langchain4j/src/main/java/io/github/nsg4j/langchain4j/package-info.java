/**
 * A LangChain4j embedding store; start at {@link io.github.nsg4j.langchain4j.NsgEmbeddingStore}. An entry is a row: its
 * id is the key, its text segment the payload, and its metadata the attributes.
 *
 * <p>It may use the engine's public API and {@code langchain4j-core}.
 */
package io.github.nsg4j.langchain4j;
