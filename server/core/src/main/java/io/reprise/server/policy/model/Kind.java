package io.reprise.server.policy.model;

/** The kinds of entry, in the order of a policy file's sections. The database stores their names. */
public enum Kind {
    LAYER("layers", "layer", LayerEntry.class),
    TEMPLATE("templates", "template", Settings.class),
    SERVICE("services", "service", ServiceEntry.class),
    WAIVER("waivers", "waiver", Waiver.class),
    RECEIVER("receivers", "receiver", Receiver.class),
    ALERT("alerts", "alert rule", AlertRule.class);

    private final String section;
    private final String noun;
    private final Class<? extends Entry> type;

    Kind(String section, String noun, Class<? extends Entry> type) {
        this.section = section;
        this.noun = noun;
        this.type = type;
    }

    /** Its key at the top of a policy file. */
    public String section() {
        return section;
    }

    String noun() {
        return noun;
    }

    public Class<? extends Entry> type() {
        return type;
    }
}
