package io.reprise.server.alert;

import org.jspecify.annotations.Nullable;

/**
 * An alert has changed state.
 *
 * @param reading what decided it
 * @param baseline the route's usual ratio, if that is known
 * @param note for a kind that is true or false, why it is true
 */
record Transition(
        Rule rule,
        Subject subject,
        AlertState state,
        Reading reading,
        @Nullable Double baseline,
        String note) {

    Alert.Key key() {
        return new Alert.Key(rule.name(), subject);
    }
}
