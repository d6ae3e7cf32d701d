package io.reprise.quarkus;

import io.reprise.method.Retry;
import jakarta.enterprise.inject.build.compatible.spi.BuildCompatibleExtension;
import jakarta.enterprise.inject.build.compatible.spi.ClassConfig;
import jakarta.enterprise.inject.build.compatible.spi.Discovery;
import jakarta.enterprise.inject.build.compatible.spi.Enhancement;
import jakarta.enterprise.inject.build.compatible.spi.MetaAnnotations;
import jakarta.enterprise.lang.model.declarations.ClassInfo;
import jakarta.enterprise.util.Nonbinding;
import jakarta.ws.rs.Path;

/** Binds the interceptors as the application is built. */
public final class RepriseExtension implements BuildCompatibleExtension {
    @Discovery
    public void makeRetryABinding(MetaAnnotations annotations) {
        annotations.addInterceptorBinding(Retry.class).methods().forEach(each -> each.addAnnotation(Nonbinding.class));
    }

    @Enhancement(types = Object.class, withSubtypes = true)
    public void bindResourcesToTheirRequests(ClassConfig type) {
        ClassInfo info = type.info();
        if (info.isPlainClass() && isResource(info) && !RestMethod.isClient(info.name())) {
            type.addAnnotation(RequestInterceptor.Bound.class);
        }
    }

    private static boolean isResource(ClassInfo type) {
        return type.hasAnnotation(Path.class)
                || type.superInterfacesDeclarations().stream().anyMatch(each -> each.hasAnnotation(Path.class));
    }
}
