/** Spring Boot's auto-configuration of the store. Nothing else depends on Boot. */
package io.github.nsg4j.springai.boot;
