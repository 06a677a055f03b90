/**
 * Named values on rows, and filters on them: their types, their bytes in a segment, the language of filters, and which
 * rows of a segment pass one.
 *
 * <p>It may use the API's value types and {@code store}. It knows nothing of vectors, ids or commits.
 */
package io.github.nsg4j.attribute;
