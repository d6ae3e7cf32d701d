package io.reprise.spring;

import io.reprise.Reprise;
import io.reprise.call.LinkStatus;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.beans.factory.BeanFactory;

/** What the health indicator says. Its status is always up: an application works without the Reprise server. */
public final class HealthDetails {
    private HealthDetails() {}

    public static Map<String, Object> of(BeanFactory beans) {
        LinkStatus status = beans.getBean(Reprise.class).status();
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("connected", status.connected());
        details.put("revision", status.revision());
        Optional.ofNullable(status.lastHeard()).ifPresent(time -> details.put("lastHeard", time.toString()));
        Optional.ofNullable(status.problem()).ifPresent(problem -> details.put("problem", problem));
        Optional.ofNullable(beans.getBean(OtherRetries.class).reason()).ifPresent(why -> details.put("observing", why));
        return details;
    }
}
