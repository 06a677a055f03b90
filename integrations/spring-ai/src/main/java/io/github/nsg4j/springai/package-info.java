/** A Spring AI vector store kept in a folder. It uses only the engine's public API, and nothing of Spring Boot. */
package io.github.nsg4j.springai;
