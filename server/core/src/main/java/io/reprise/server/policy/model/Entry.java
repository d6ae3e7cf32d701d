package io.reprise.server.policy.model;

/** The unit of change: saved, compared and refused as a whole. */
public sealed interface Entry permits ServiceEntry, Settings, LayerEntry, Waiver, AlertRule, Receiver {}
