package io.reprise.spring;

import io.reprise.RepriseBuilder;

/** A bean that adjusts the agent before it is built, after the properties have been applied. */
@FunctionalInterface
public interface RepriseCustomizer {
    void customize(RepriseBuilder builder);
}
