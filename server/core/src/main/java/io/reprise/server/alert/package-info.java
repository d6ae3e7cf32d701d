/**
 * Alert rules, and the incidents that their alerts are grouped into. {@link io.reprise.server.alert.Alerting} feeds
 * reports to one {@code Watch} for each rule, and hands the alerts that result to {@code Incidents}, which decides who
 * is told. Nothing here has a clock, a thread or storage.
 */
package io.reprise.server.alert;
