package io.reprise.spring.boot4;

import io.reprise.spring.http.Routing;
import java.util.Map;
import org.springframework.web.service.registry.HttpServiceGroup;

/** Apart from the auto-configuration, whose own methods may mention no class that an application could lack. */
final class Groups {
    private Groups() {}

    /** A group's name is its target, as a Feign client's is. */
    static void name(HttpServiceGroup group, Map<String, Object> attributes) {
        if (!group.name().equals(HttpServiceGroup.DEFAULT_GROUP_NAME)) {
            attributes.putIfAbsent(Routing.TARGET, group.name());
        }
    }
}
