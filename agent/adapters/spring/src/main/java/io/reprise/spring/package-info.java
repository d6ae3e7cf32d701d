/** The agent as a Spring bean: its properties, health, meters and auto-configuration. */
@NullMarked
package io.reprise.spring;

import org.jspecify.annotations.NullMarked;
